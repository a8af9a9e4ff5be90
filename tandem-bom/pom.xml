<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of Jackson and JUnit would otherwise be forced on every host. -->
  <groupId>dev.tandem</groupId>
  <artifactId>tandem-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>Tandem BOM</name>
  <description>Gives every Tandem artifact the same version.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.tandem</groupId>
        <artifactId>tandem-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tandem</groupId>
        <artifactId>tandem-context</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tandem</groupId>
        <artifactId>tandem-repo-graph</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tandem</groupId>
        <artifactId>tandem-providers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tandem</groupId>
        <artifactId>tandem-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tandem</groupId>
        <artifactId>tandem-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tandem</groupId>
        <artifactId>tandem-langchain4j</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
