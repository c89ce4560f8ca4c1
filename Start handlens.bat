@echo off
rem Double-click this on Windows.
py -3 "%~dp0launch.py" %*
if errorlevel 1 pause
