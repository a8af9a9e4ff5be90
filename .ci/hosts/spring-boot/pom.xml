<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>3.5.16</version>
    <relativePath/>
  </parent>

  <groupId>host</groupId>
  <artifactId>spring-boot</artifactId>
  <version>1</version>

  <properties>
    <!-- The oldest line that Tandem supports. Spring Boot 3.5.7 forces it on a host; this later one has moved on. -->
    <jackson-bom.version>2.19.2</jackson-bom.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tandem</groupId>
      <artifactId>tandem-repo-graph</artifactId>
      <version>0.1.0</version>
    </dependency>
    <dependency>
      <groupId>dev.tandem</groupId>
      <artifactId>tandem-context</artifactId>
      <version>0.1.0</version>
    </dependency>
    <dependency>
      <groupId>dev.tandem</groupId>
      <artifactId>tandem-providers</artifactId>
      <version>0.1.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <configuration>
          <mainClass>host.Application</mainClass>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
