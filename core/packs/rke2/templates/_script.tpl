{{/*
The script runs twice: the outer run holds the deadline and sends the signal, and the inner one does
the work. RKE2's unit can block without end, so nothing but a deadline from outside catches that.
*/}}
{{- define "rke2.script" -}}
#!/bin/bash
set -euo pipefail

while IFS= read -r line || [ -n "$line" ]; do
  [ -z "$line" ] || declare "$line"
done </etc/rke2-boot/variables

if [ "${1:-}" != work ]; then
  code=0
  timeout --kill-after=10 {{ .timeout | default 1500 | int }} "$0" work || code=$?
  STATUS=FAILURE
  case $code in
    0) STATUS=SUCCESS REASON="RKE2 is ready" ;;
    124 | 137) REASON="RKE2 was not ready in time" ;;
    *) REASON="a boot step failed with status $code" ;;
  esac
  echo "$STATUS: $REASON"
  {{- with .signal }}
  send() {
{{ . }}
  }
  for pause in 0 2 4 8 16; do
    sleep "$pause"
    if send; then exit "$code"; fi
  done
  exit 1
  {{- else }}
  exit "$code"
  {{- end }}
fi

retry() {
  for pause in 2 4 8 16 30; do
    if "$@"; then return; fi
    sleep "$pause"
  done
  "$@"
}
{{ range .prepare }}
{{ . }}
{{- end }}
{{- if .units }}
systemctl daemon-reload
{{- range .units }}
{{- if .enable }}
systemctl enable -- {{ quoteShell .name }}
{{- end }}
{{- if .command }}
systemctl --no-block -- {{ quoteShell .command }} {{ quoteShell .name }}
{{- end }}
{{- end }}
{{- end }}

retry curl -fsSL --max-time 60 -o /etc/rke2-boot/install.sh https://get.rke2.io
retry env INSTALL_RKE2_TYPE="$ROLE" {{ if .version }}INSTALL_RKE2_VERSION={{ quoteShell .version }}{{ else }}INSTALL_RKE2_CHANNEL={{ .channel | default "stable" | quoteShell }}{{ end }} sh /etc/rke2-boot/install.sh

(umask 077 && printf '%s\n' "$JOIN_TOKEN" >/etc/rke2-boot/token)
mkdir -p /etc/rancher/rke2/config.yaml.d
join=/etc/rancher/rke2/config.yaml.d/50-join.yaml
{{- if eq .role "server" }}
read -ra names <<<"$JOIN_ADDRESS ${PUBLIC_NAMES:-}"
{ echo 'tls-san+:' && printf '  - "%s"\n' "${names[@]}"; } >"$join"
{{- end }}
# A first server that was replaced must join the cluster that runs, and not start a second one.
for _ in 1 2 3; do
  if [ "${FIRST_SERVER:-}" = true ] && [ "$(curl -ks --max-time 5 "https://$JOIN_ADDRESS:9345/ping")" = pong ]; then FIRST_SERVER=; fi
done
if [ "${FIRST_SERVER:-}" != true ]; then
  echo "server: https://$JOIN_ADDRESS:9345" >>"$join"
  until curl -ks --max-time 5 -o /dev/null "https://$JOIN_ADDRESS:{{ .waitPort | default 6443 | int }}/"; do sleep 5; done
fi
systemctl enable "rke2-$ROLE.service"
systemctl start "rke2-$ROLE.service"
{{- range .finish }}
{{ . }}
{{- end }}
{{ end }}
