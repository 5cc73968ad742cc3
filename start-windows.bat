@echo off
rem Double-click this to start gm-tool on Windows.
setlocal
pushd "%~dp0"
if not exist run.py (
    echo Unpack the whole gm-tool folder first, and then double-click this file there.
    goto wait
)
rem A new Windows has a "python" that only points to its shop, so each is tried before it is used.
for %%P in (py python python3) do (
    %%P -c "" >nul 2>nul && set "PYTHON=%%P" && goto start
)
echo gm-tool needs Python 3.11 or later, and none was found.
echo Install it from https://www.python.org/downloads/ and double-click this file again.
goto wait

:start
%PYTHON% run.py %*
rem The window stays, for gm-tool's last words may say where an evening was rescued to.
:wait
set "STATUS=%ERRORLEVEL%"
if "%~1"=="" pause
exit /b %STATUS%
