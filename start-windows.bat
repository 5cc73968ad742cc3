@echo off
rem Double-click this to start gm-tool on Windows.
setlocal
pushd "%~dp0"
if not exist run.py (
    echo Unpack the whole gm-tool folder first, and then double-click this file there.
    goto wait
)
rem A new Windows has a "python" that only points to its shop, so each is tried before it is used.
set "PYTHON=py"
call %PYTHON% -c "import sys" >nul 2>nul
if not errorlevel 1 goto start
set "PYTHON=python"
call %PYTHON% -c "import sys" >nul 2>nul
if not errorlevel 1 goto start
echo gm-tool needs Python 3.11 or later, and none was found.
echo Install it from https://www.python.org/downloads/ and double-click this file again.
goto wait

:start
call %PYTHON% run.py %*
rem The window stays, for gm-tool's last words may say where an evening was rescued to.
:wait
set "STATUS=%ERRORLEVEL%"
if "%~1"=="" pause
exit /b %STATUS%
