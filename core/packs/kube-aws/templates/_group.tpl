{{/*
aws.group writes one set of like machines. kind is etcd, controller or pool; spec is its block of the
config, and old has the top-level worker… settings that stand in for what a pool leaves out.
*/}}
{{- define "aws.group" }}
{{- $v := .c.v }}
{{- $spec := .spec }}
{{- $fleet := and (eq .kind "pool") (valueAt $spec "spotFleet" "targetCapacity") }}
{{- $profile := valueAt $spec "iam" "instanceProfile" "arn" }}
{{- if .waits }}{{ $_ := set . "timeout" (.timeout | default .old.timeout | default "PT15M" | asTyped) }}{{ end }}
{{- $tags := dict "Name" (print (asTyped $v.clusterName) "-" .name) }}
{{- range $key, $text := asMap $v.stackTags }}{{ $_ := set $tags $key $text }}{{ end }}
{{- range $key, $text := asMap (valueAt $spec "instanceTags") }}{{ $_ := set $tags $key $text }}{{ end }}
{{- if not $profile }}{{ include "aws.role" . }}{{ end }}
  {{ .id }}Launch:
    Type: AWS::EC2::LaunchTemplate
    Properties:
      LaunchTemplateData:
        ImageId: {{ with and (eq .kind "pool") (valueAt $spec "amiId") }}{{ quoteYaml . }}{{ else }}!Ref Image{{ end }}
        InstanceType: {{ valueAt $spec "instanceType" | default .old.instanceType | default "t3.medium" | quoteYaml }}
        {{- with and (eq .kind "pool") (valueAt $spec "keyName") | default $v.keyName }}
        KeyName: {{ quoteYaml . }}
        {{- end }}
        IamInstanceProfile: {Arn: {{ with $profile }}{{ quoteYaml . }}{{ else }}!GetAtt {{ .id }}Profile.Arn{{ end }}}
        SecurityGroupIds: [!Ref NodeGroup{{ range valueAt $spec "securityGroupIds" | default .old.groups | asList }}, {{ quoteYaml . }}{{ end }}]
        MetadataOptions: {HttpTokens: required, HttpPutResponseHopLimit: 1}
        {{- with valueAt $spec "tenancy" | default .old.tenancy }}
        Placement: {Tenancy: {{ quoteYaml . }}}
        {{- end }}
        {{- with and (eq .kind "pool") (not $fleet) (valueAt $spec "spotPrice" | default .old.spotPrice) }}
        InstanceMarketOptions: {MarketType: spot, SpotOptions: {MaxPrice: {{ quoteYaml . }}}}
        {{- end }}
        BlockDeviceMappings:
          - DeviceName: /dev/xvda
            Ebs:
              Encrypted: true
              VolumeSize: {{ valueAt $spec "rootVolume" "size" | asTyped | default (asTyped .old.size) | default "30" | int }}
              VolumeType: {{ valueAt $spec "rootVolume" "type" | default .old.type | default "gp3" | quoteYaml }}
              {{- with valueAt $spec "rootVolume" "iops" | asTyped | default (asTyped .old.iops) | int }}
              Iops: {{ . }}
              {{- end }}
        TagSpecifications:
          - ResourceType: instance
            Tags:
              {{- range $key, $text := $tags }}
              - {Key: {{ quoteYaml $key }}, Value: {{ quoteYaml $text }}}
              {{- end }}
        UserData:
          Fn::Base64: !Sub |
            {{- include "aws.userData" . | nindent 12 }}
{{- $subnets := dict "c" .c "named" (valueAt $spec "subnets") "fallback" (or (and (eq .kind "pool") (valueAt $spec "private") .c.private) .c.public .c.private) }}
{{- $launch := print "{LaunchTemplateId: !Ref " .id "Launch, Version: !GetAtt " .id "Launch.LatestVersionNumber}" }}
  {{ .id }}:
{{- if $fleet }}
    Type: AWS::EC2::SpotFleet
    Properties:
      SpotFleetRequestConfigData:
        IamFleetRole: {{ with valueAt $spec "spotFleet" "iamFleetRoleArn" }}{{ quoteYaml . }}{{ else }}!Sub "arn:${AWS::Partition}:iam::${AWS::AccountId}:role/aws-ec2-spot-fleet-tagging-role"{{ end }}
        TargetCapacity: {{ int $fleet }}
        {{- with valueAt $spec "spotFleet" "spotPrice" }}
        SpotPrice: {{ quoteYaml . }}
        {{- end }}
        LaunchTemplateConfigs:
          - LaunchTemplateSpecification: {{ $launch }}
            Overrides:
              {{- range asList (valueAt $spec "spotFleet" "launchSpecifications") | default (list dict) }}
              - SubnetId: !Join [",", {{ include "aws.subnets" $subnets }}]
                {{- with valueAt . "instanceType" }}
                InstanceType: {{ quoteYaml . }}
                {{- end }}
                {{- with valueAt . "weightedCapacity" }}
                WeightedCapacity: {{ float64 . }}
                {{- end }}
              {{- end }}
{{- else }}
{{- $scaling := dict }}
{{- if ne .kind "etcd" }}{{ $scaling = valueAt $spec "autoScalingGroup" }}{{ end }}
{{- $min := valueAt $scaling "minSize" | asTyped | default (valueAt $spec "count" | asTyped) | default "1" | int }}
{{- $max := valueAt $scaling "maxSize" | asTyped | default (ternary (add1 $min) $min (eq .kind "controller")) | int }}
{{- if lt $max $min }}
{{- diagnose "schema/invalid" "error" (valueAt $scaling "maxSize") (print "maxSize is below the group's least size, " $min ", so Auto Scaling refuses it.") }}
{{- end }}
    Type: AWS::AutoScaling::AutoScalingGroup
    {{- if and .waits $min }}
    CreationPolicy:
      ResourceSignal: {Count: {{ $min }}, Timeout: {{ quoteYaml .timeout }}}
    {{- end }}
    {{- /* Replacing etcd's members unattended would lose their data. */}}
    {{- if ne .kind "etcd" }}
    UpdatePolicy:
      AutoScalingRollingUpdate:
        {{- $batch := and .waits (eq .kind "pool") (valueAt $spec "waitSignal" "maxBatchSize") | default 1 | int }}
        MaxBatchSize: {{ $batch }}
        MinInstancesInService: {{ valueAt $scaling "rollingUpdateMinInstancesInService" | asTyped | default $min | int | min (sub $max 1) | max 0 }}
        {{- if .waits }}
        WaitOnResourceSignals: true
        PauseTime: {{ if regexMatch "^PT[0-9HMS]+$" .timeout }}{{ .timeout }}{{ else }}{{ quoteYaml .timeout }}{{ end }}
        {{- else }}
        PauseTime: PT2M
        {{- end }}
    {{- end }}
    Properties:
      MinSize: "{{ $min }}"
      MaxSize: "{{ $max }}"
      LaunchTemplate: {{ $launch }}
      VPCZoneIdentifier: {{ include "aws.subnets" $subnets }}
      {{- if eq .kind "etcd" }}
      TargetGroupARNs: [!Ref JoinSupervisorTargets]
      {{- else if eq .kind "controller" }}
      TargetGroupARNs: [!Ref JoinSupervisorTargets, !Ref JoinApiTargets{{ range $i, $_ := .c.endpoints }}, !Ref Api{{ $i }}Targets{{ end }}]
      {{- else }}
      {{- if valueAt $spec "targetGroup" "enabled" }}
      TargetGroupARNs: {{ include "aws.strings" (valueAt $spec "targetGroup" "arns") }}
      {{- end }}
      {{- if valueAt $spec "loadBalancer" "enabled" }}
      LoadBalancerNames: {{ include "aws.strings" (valueAt $spec "loadBalancer" "names") }}
      {{- end }}
      {{- end }}
{{- end }}
{{- end }}
