#!/bin/sh
# Stands in for a LoopX that has context delivery: it answers inline only when
# asked to, and otherwise saves the decision and prints a reader reference.
#
# usage: quota.sh [small | auto | tampered | outside]
set -eu

decision='{"ok":true,"should_run":true,"decision":"run","turn":123456789012345678901234567890}'
digest=6da3af5c9c414fe5ba910ea55bc209df3fe716e5e4695b0f0cf673e2605ba743

if [ "${1-}" = small ] || { [ "${1-}" != auto ] && [ "${LOOPX_CONTEXT_DELIVERY-}" = off ]; }; then
	echo "$decision"
	exit
fi

capture=$HOME/capture.json
descriptor=$HOME/capture.reader.json
umask 077
case ${1-} in
tampered) decision='{"ok":true,"should_run":false}' ;;
outside) capture=$PROJECT/capture.json ;;
esac
echo "$decision" >"$capture"
printf '{"schema_version":"context_capture_read_reference_v1","path":"%s","sha256":"%s"}\n' "$capture" "$digest" >"$descriptor"
printf '{"schema_version":"context_capture_navigation_v1","ok":true,"mode":"full","total_bytes":85,'
printf '"reference_file":"%s","recovery":{"reference_file":"%s"}}\n' "$descriptor" "$descriptor"
