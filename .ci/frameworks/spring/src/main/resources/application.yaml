# docs/guide/spring.md yaml 1
