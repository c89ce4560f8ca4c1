#!/bin/sh
# Double-click this on macOS, or choose "Run as a program" on Linux.
exec python3 "$(dirname "$0")/launch.py" "$@"
