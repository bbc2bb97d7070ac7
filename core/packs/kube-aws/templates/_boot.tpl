{{/* aws.userData is the text of a group's Fn::Sub. It takes what aws.group takes. */}}
{{- define "aws.userData" }}
{{- $v := .c.v }}
{{- $spec := .spec }}
{{- $node := dict "role" (ternary "agent" "server" (eq .kind "pool")) "settings" dict }}
{{- $version := asTyped $v.kubernetesVersion }}
{{- if contains "+rke2r" $version }}
{{- $_ := set $node "version" $version }}
{{- else if regexMatch `^v?1\.(2[5-9]|[3-9][0-9])(\.|$)` $version }}
{{- $_ := set $node "channel" (print "v" (regexFind `1\.[0-9]+` $version)) }}
{{- else if and $version (eq .kind "etcd") }}
{{- diagnose "ignored/unsupported" "warning" $v.kubernetesVersion (print "This pack installs Kubernetes 1.25 or later, so " $version " gives RKE2's stable release. Write a version such as v1.33.") }}
{{- end }}

{{- $files := list }}
{{- range asList (valueAt $spec "customFiles") }}
{{- $mode := valueAt . "permissions" }}
{{- if and (not (kindIs "string" $mode)) $mode }}{{ $mode = printf "%04o" (int $mode) }}{{ end }}
{{- $files = append $files (dict "path" (valueAt . "path") "content" (valueAt . "content") "permissions" $mode) }}
{{- end }}
{{- $units := list }}
{{- range asList (valueAt $spec "customSystemdUnits") }}
{{- $dropIns := list }}
{{- range asList (valueAt . "drop-ins") }}{{ $dropIns = append $dropIns (asMap .) }}{{ end }}
{{- $units = append $units (dict "name" (valueAt . "name") "content" (valueAt . "content") "enable" (valueAt . "enable") "command" (valueAt . "command") "dropIns" $dropIns) }}
{{- end }}
{{- $_ := set $node "files" $files }}
{{- $_ = set $node "units" $units }}

{{- $args := dict "kubelet" list "kube-proxy" list "kube-apiserver" list "kube-controller-manager" list "kube-scheduler" list }}
{{- include "aws.flags" (list $args "kubelet" (valueAt $v "kubelet" "flags")) }}
{{- with valueAt $v "kubelet" "kubeReserved" }}{{ include "aws.flag" (list $args "kubelet" "kube-reserved" .) }}{{ end }}
{{- with valueAt $v "kubelet" "systemReserved" }}{{ include "aws.flag" (list $args "kubelet" "system-reserved" .) }}{{ end }}
{{- $ipvs := valueAt $v "kubeProxy" "ipvsMode" }}
{{- if valueAt $ipvs "enabled" }}
{{- include "aws.flag" (list $args "kube-proxy" "proxy-mode" "ipvs") }}
{{- include "aws.flag" (list $args "kube-proxy" "ipvs-scheduler" (valueAt $ipvs "scheduler")) }}
{{- include "aws.flag" (list $args "kube-proxy" "ipvs-sync-period" (valueAt $ipvs "syncPeriod")) }}
{{- include "aws.flag" (list $args "kube-proxy" "ipvs-min-sync-period" (valueAt $ipvs "minSyncPeriod")) }}
{{- end }}
{{- $taints := list }}
{{- if ne .kind "etcd" }}
{{- $_ = set $node "labels" (asMap (valueAt $spec "nodeLabels")) }}
{{- range asList (valueAt $spec "taints") }}
{{- $taints = append $taints (print (valueAt . "key" | asTyped) "=" (valueAt . "value" | asTyped) ":" (valueAt . "effect" | asTyped)) }}
{{- end }}
{{- $gates := "" }}
{{- range $gate, $on := asMap (valueAt $spec "featureGates") }}{{ $gates = print $gates "," $gate "=" (asTyped $on) }}{{ end }}
{{- include "aws.flag" (list $args "kubelet" "feature-gates" (trimPrefix "," $gates)) }}
{{- end }}

{{- $prepare := list `JOIN_TOKEN=$(retry aws secretsmanager get-secret-value --region "$REGION" --secret-id "$TOKEN_SECRET" --query SecretString --output text)` }}
{{- range asList $v.sshAuthorizedKeys }}
{{- $prepare = append $prepare (print "printf '%s\\n' " (quoteShell .) " >>/home/ec2-user/.ssh/authorized_keys") }}
{{- end }}
{{- if ne .kind "pool" }}
{{- $taints = $taints | default (list "CriticalAddonsOnly=true:NoExecute") }}
{{- $_ = set $node "cni" (valueAt $v "kubernetes" "networking" "selfHosting" "type" | default "canal") }}
{{- $_ = set $node "clusterCIDR" $v.podCIDR }}
{{- $_ = set $node "serviceCIDR" $v.serviceCIDR }}
{{- $_ = set $node "clusterDNS" ($v.dnsServiceIP | default (cidrHost $v.serviceCIDR 10)) }}
{{- $metrics := valueAt $v "addons" "metricsServer" "enabled" }}
{{- if and (kindIs "bool" $metrics) (not $metrics) }}{{ $_ = set $node.settings "disable" (list "rke2-metrics-server") }}{{ end }}
{{- end }}
{{- if eq .kind "etcd" }}
{{- range list "apiserver" "controller-manager" "scheduler" }}{{ $_ = set $node.settings (print "disable-" .) true }}{{ end }}
{{- $snapshots := valueAt $spec "snapshot" "automated" }}
{{- if kindIs "bool" $snapshots }}{{ $_ = set $node.settings "etcd-disable-snapshots" (not $snapshots) }}{{ end }}
{{- $prepare = append $prepare (include "aws.election" .) }}
{{- else if eq .kind "controller" }}
{{- /* A controller brings the API server, so it cannot wait for one. */}}
{{- $_ = set $node "waitPort" 9345 }}
{{- $_ = set $node.settings "disable-etcd" true }}
{{- $names := concat (asList (valueAt $v "customApiServerSettings" "additionalDnsSans")) (asList (valueAt $v "customApiServerSettings" "additionalIPAddressSans")) }}
{{- range .c.endpoints }}{{ with valueAt . "dnsName" }}{{ $names = append $names . }}{{ end }}{{ end }}
{{- $_ = set $node "tlsSANs" $names }}
{{- include "aws.flags" (list $args "kube-apiserver" (valueAt $v "kubernetes" "apiserver" "flags")) }}
{{- include "aws.flags" (list $args "kube-controller-manager" (valueAt $v "kubernetes" "controllerManager" "flags")) }}
{{- include "aws.flags" (list $args "kube-scheduler" (valueAt $v "kubernetes" "kubeScheduler" "flags")) }}
{{- include "aws.flag" (list $args "kube-controller-manager" "node-monitor-grace-period" (valueAt $v "experimental" "nodeMonitorGracePeriod")) }}
{{- $oidc := valueAt $v "experimental" "oidc" }}
{{- if valueAt $oidc "enabled" }}
{{- include "aws.flag" (list $args "kube-apiserver" "oidc-issuer-url" (valueAt $oidc "issuerUrl")) }}
{{- include "aws.flag" (list $args "kube-apiserver" "oidc-client-id" (valueAt $oidc "clientId")) }}
{{- include "aws.flag" (list $args "kube-apiserver" "oidc-username-claim" (valueAt $oidc "usernameClaim")) }}
{{- include "aws.flag" (list $args "kube-apiserver" "oidc-groups-claim" (valueAt $oidc "groupsClaim")) }}
{{- end }}
{{- end }}
{{- $_ = set $node "taints" $taints }}
{{- $_ = set $node "args" $args }}
{{- $_ = set $node "prepare" $prepare }}

{{- if .waits }}
{{- $seconds := 0 }}
{{- range $unit, $size := dict "H" 3600 "M" 60 "S" 1 }}
{{- $seconds = regexFind (print "[0-9]+" $unit) $.timeout | trimSuffix $unit | atoi | mul $size | add $seconds }}
{{- end }}
{{- /* The wait began before the machine booted, so the deadline comes two minutes sooner. */}}
{{- $_ = set $node "timeout" (sub $seconds 120 | max 60) }}
{{- $_ = set $node "signal" (print `    aws cloudformation signal-resource --region "$REGION" --stack-name "$STACK" --logical-resource-id ` .id ` --unique-id "$(cat /var/lib/cloud/data/instance-id)" --status "$STATUS"`) }}
{{- end }}
{{- include "rke2.cloudConfig" $node }}
{{- include "rke2.variable" "REGION" }}${AWS::Region}
{{- include "rke2.variable" "JOIN_ADDRESS" }}${Join.DNSName}
{{- include "rke2.variable" "TOKEN_SECRET" }}${Token}
{{- if eq .kind "etcd" }}{{ include "rke2.variable" "ELECTION" }}${Election}{{ end }}
{{- if eq .kind "controller" }}{{ include "rke2.variable" "PUBLIC_NAMES" }}{{ range $i, $_ := .c.endpoints }}{{ if $i }} {{ end }}${Api{{ $i }}.DNSName}{{ end }}{{ end }}
{{- if .waits }}{{ include "rke2.variable" "STACK" }}${AWS::StackName}{{ end }}
{{- end }}

{{/* The first etcd node to write its id starts the cluster. Writing again gives the same answer. */}}
{{- define "aws.election" -}}
me=$(cat /var/lib/cloud/data/instance-id)
winner=$(retry aws dynamodb update-item --region "$REGION" --table-name "$ELECTION" --key '{"id":{"S":"first"}}' \
  --update-expression 'SET winner = if_not_exists(winner, :me)' --expression-attribute-values "{\":me\":{\"S\":\"$me\"}}" \
  --return-values ALL_NEW --query Attributes.winner.S --output text)
if [ "$winner" = "$me" ]; then FIRST_SERVER=true; fi
{{- end }}

{{/* aws.flag takes a list: the lists of flags, a component, a flag's name and its value, which may be missing. */}}
{{- define "aws.flag" }}
{{- if asTyped (index . 3) }}
{{- $_ := set (index . 0) (index . 1) (append (get (index . 0) (index . 1)) (print (asTyped (index . 2)) "=" (asTyped (index . 3)))) }}
{{- end }}
{{- end }}

{{- define "aws.flags" }}
{{- range asList (index . 2) }}
{{- include "aws.flag" (list (index $ 0) (index $ 1) (valueAt . "name") (valueAt . "value" | asTyped | default "true")) }}
{{- end }}
{{- end }}
