@echo off
rem Runs the engine on TANDEM_JAVA_HOME, else on JAVA_HOME, else on the java of the PATH. It needs Java 17 or later.
setlocal
rem The current folder may be a stranger's repository, so no program is looked for there.
set "NoDefaultCurrentDirectoryInExePath=1"
set "TANDEM_JAVA=java"
if defined JAVA_HOME set "TANDEM_JAVA=%JAVA_HOME%\bin\java"
if defined TANDEM_JAVA_HOME set "TANDEM_JAVA=%TANDEM_JAVA_HOME%\bin\java"
"%TANDEM_JAVA%" --enable-native-access=ALL-UNNAMED %TANDEM_JAVA_OPTS% -cp "%~dp0..\lib\*" dev.tandem.engine.Main %*
exit /b %ERRORLEVEL%
