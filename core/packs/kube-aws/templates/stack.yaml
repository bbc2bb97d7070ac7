{{- /* $c is the cluster, as every helper gets it: v has the values, and aws.network fills in the subnets. */}}
{{- $v := .Values }}
{{- $c := dict "v" $v "subnets" dict "public" list "private" list }}
{{- $_ := set $c "vpc" (valueAt $v "vpc" "id" | default $v.vpcId) }}
{{- $_ = set $c "vpcRef" (ternary "!Ref Vpc" (quoteYaml $c.vpc) (empty $c.vpc)) }}
{{- $_ = set $c "endpoints" (asList $v.apiEndpoints) }}
{{- if not $c.endpoints }}
{{- $_ = set $c "endpoints" (list (dict "name" "default" "dnsName" $v.externalDNSName "loadBalancer" (dict "hostedZone" (dict "id" $v.hostedZoneId) "recordSetTTL" $v.recordSetTTL))) }}
{{- end -}}
AWSTemplateFormatVersion: "2010-09-09"
Description: {{ print "RKE2 cluster " (asTyped $v.clusterName) | quoteYaml }}
Parameters:
  Image:
    Description: An image with cloud-init and the AWS CLI
    {{- if $v.amiId }}
    Type: AWS::EC2::Image::Id
    Default: {{ quoteYaml $v.amiId }}
    {{- else }}
    Type: AWS::SSM::Parameter::Value<AWS::EC2::Image::Id>
    Default: /aws/service/ami-amazon-linux-latest/al2023-ami-kernel-default-x86_64
    {{- end }}
  JoinToken:
    Description: The secret that nodes join with. Leave it empty to have one generated.
    Type: String
    NoEcho: true
    Default: ""
Conditions:
  GenerateToken: !Equals [!Ref JoinToken, ""]
{{- if $v.region }}
Rules:
  Region:
    Assertions:
      - Assert: !Equals [!Ref "AWS::Region", {{ quoteYaml $v.region }}]
        AssertDescription: Deploy this stack in the region that its config names.
{{- end }}
Resources:
{{- include "aws.network" $c }}
{{- include "aws.access" $c }}
{{- include "aws.balancers" $c }}
{{- $top := valueAt $v "waitSignal" "enabled" }}
{{- $topOff := and (kindIs "bool" $top) (not $top) }}
{{- $timeout := valueAt $v "controller" "createTimeout" }}
{{- include "aws.group" (dict "c" $c "id" "Etcd" "name" "etcd" "kind" "etcd" "spec" $v.etcd "waits" (not $topOff) "timeout" $timeout "old" dict) }}
{{- include "aws.group" (dict "c" $c "id" "Controllers" "name" "controller" "kind" "controller" "spec" $v.controller "waits" (not $topOff) "timeout" $timeout "old" dict) }}
{{- $old := dict "instanceType" $v.workerInstanceType "size" $v.workerRootVolumeSize "type" $v.workerRootVolumeType "iops" $v.workerRootVolumeIOPS "tenancy" $v.workerTenancy "spotPrice" $v.workerSpotPrice "groups" $v.workerSecurityGroupIds "timeout" $v.workerCreateTimeout }}
{{- $pools := asList (valueAt $v "worker" "nodePools") }}
{{- $listed := not (empty $pools) }}
{{- if and (not $listed) (hasKey $v "workerCount") }}
{{- $pools = list (dict "name" "workers" "count" $v.workerCount "waitSignal" (dict "enabled" $top)) }}
{{- end }}
{{- $taken := dict }}
{{- range $i, $pool := $pools }}
{{- $name := valueAt $pool "name" | asTyped | default (print "pool" $i) }}
{{- $id := print "Pool" (regexReplaceAll "[^A-Za-z0-9]" (title $name) "") }}
{{- if hasKey $taken $id }}{{ $id = print $id "N" $i }}{{ end }}
{{- $_ = set $taken $id true }}
{{- $enabled := valueAt $pool "waitSignal" "enabled" }}
{{- $waits := not (and (kindIs "bool" $enabled) (not $enabled)) }}
{{- $off := dict "title" (print "Turn waiting off for " $name) "pointer" (print "/worker/nodePools/" $i "/waitSignal/enabled") "value" false "safe" true }}
{{- if valueAt $pool "spotFleet" "targetCapacity" }}
{{- $waits = false }}
{{- if $enabled }}
{{- diagnose "wait/broken" "warning" $enabled (print "The pool " $name " is a spot fleet, which CloudFormation cannot wait for, so this has no effect. Set it to false, or use spotPrice in place of spotFleet.") (set $off "safe" false) }}
{{- end }}
{{- else if and $topOff (not (kindIs "bool" $enabled)) }}
{{- diagnose "wait/not-inherited" "warning" (valueAt $pool "name" | default $top) (print "The pool " $name " still waits for signals: the top-level waitSignal.enabled: false covers only controllers and etcd. Give the pool its own waitSignal.enabled.") $off }}
{{- end }}
{{- include "aws.group" (dict "c" $c "id" $id "name" $name "kind" "pool" "spec" $pool "waits" $waits "timeout" (valueAt $pool "createTimeout") "old" $old) }}
{{- end }}
Outputs:
{{- range $i, $endpoint := $c.endpoints }}
  Api{{ $i }}Address:
    Description: {{ print "The load balancer of the API endpoint " (valueAt $endpoint "name" | asTyped) | quoteYaml }}
    Value: !GetAtt Api{{ $i }}.DNSName
{{- end }}
