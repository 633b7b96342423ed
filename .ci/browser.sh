#!/usr/bin/env bash
# Opens reports and replays in headless Chromium. Screenshots go to target/screenshots.
source "$(dirname "$0")/tools.sh"
need chromium chromium fonts-liberation
python_tools
"$VENV/python" .ci/browser.py target/screenshots
