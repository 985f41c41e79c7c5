<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.orthant</groupId>
    <artifactId>orthant</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>orthant-engine-core</artifactId>
  <description>The public API, the calculation planner and CPU execution</description>

  <dependencies>
    <dependency>
      <groupId>dev.orthant</groupId>
      <artifactId>orthant-storage</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.orthant</groupId>
      <artifactId>orthant-rules</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
