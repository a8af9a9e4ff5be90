<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>host</groupId>
  <artifactId>hosts</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>Builds three projects in one run of Maven. It is the parent of none.</description>

  <modules>
    <module>plain</module>
    <module>modular</module>
    <module>spring-boot</module>
  </modules>
</project>
