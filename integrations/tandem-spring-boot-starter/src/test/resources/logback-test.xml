<!-- Spring logs a warning for each start-up that a test makes fail on purpose. -->
<configuration>
  <root level="OFF"/>
</configuration>
