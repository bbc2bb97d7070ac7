{{/* aws.network writes the VPC and subnets, and notes each subnet's reference in .subnets, .public and .private. */}}
{{- define "aws.network" }}
{{- $c := . }}
{{- $v := .v }}
{{- $subnets := asList $v.subnets }}
{{- if not $subnets }}
{{- $subnets = list (dict "name" "default" "availabilityZone" $v.availabilityZone "instanceCIDR" $v.instanceCIDR) }}
{{- end }}
{{- if not .vpc }}
  Vpc:
    Type: AWS::EC2::VPC
    Properties:
      CidrBlock: {{ quoteYaml $v.vpcCIDR }}
      EnableDnsHostnames: true
  Gateway:
    Type: AWS::EC2::InternetGateway
  GatewayAttachment:
    Type: AWS::EC2::VPCGatewayAttachment
    Properties: {VpcId: !Ref Vpc, InternetGatewayId: !Ref Gateway}
{{- end }}
{{- range $i, $subnet := $subnets }}
{{- $ref := valueAt $subnet "id" | quoteYaml }}
{{- if not (valueAt $subnet "id") }}{{ $ref = print "!Ref Subnet" $i }}{{ end }}
{{- $_ := set $c.subnets (valueAt $subnet "name" | asTyped) $ref }}
{{- if valueAt $subnet "private" }}
{{- $_ = set $c "private" (append $c.private $ref) }}
{{- else }}
{{- $_ = set $c "public" (append $c.public $ref) }}
{{- end }}
{{- end }}
{{- range $i, $subnet := $subnets }}
{{- if not (valueAt $subnet "id") }}
{{- $private := valueAt $subnet "private" }}
{{- $cidr := valueAt $subnet "instanceCIDR" }}
{{- if and $cidr (not (cidrContains $v.vpcCIDR $cidr)) }}
{{- diagnose "schema/invalid" "error" $cidr (print (asTyped $cidr) " is not a range inside vpcCIDR, " (asTyped $v.vpcCIDR) ", so EC2 refuses the subnet.") }}
{{- end }}
  Subnet{{ $i }}:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: {{ $c.vpcRef }}
      AvailabilityZone: {{ with valueAt $subnet "availabilityZone" }}{{ quoteYaml . }}{{ else }}!Select [0, !GetAZs ""]{{ end }}
      CidrBlock: {{ $cidr | default (cidrSubnet $v.vpcCIDR 8 $i) | quoteYaml }}
      MapPublicIpOnLaunch: {{ not $private }}
  {{- $table := valueAt $subnet "routeTable" "id" }}
  Subnet{{ $i }}Routing:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Properties: {SubnetId: !Ref Subnet{{ $i }}, RouteTableId: {{ with $table }}{{ quoteYaml . }}{{ else }}!Ref Subnet{{ $i }}Table{{ end }}}
  {{- if not $table }}
  Subnet{{ $i }}Table:
    Type: AWS::EC2::RouteTable
    Properties: {VpcId: {{ $c.vpcRef }}}
  Subnet{{ $i }}Route:
    Type: AWS::EC2::Route
    {{- if not $c.vpc }}
    DependsOn: GatewayAttachment
    {{- end }}
    Properties:
      RouteTableId: !Ref Subnet{{ $i }}Table
      DestinationCidrBlock: 0.0.0.0/0
      {{- if and (not $private) (not $c.vpc) }}
      GatewayId: !Ref Gateway
      {{- else if not $private }}
      {{- $gateway := valueAt $v "internetGateway" "id" | default $v.internetGatewayId }}
      {{- if not $gateway }}
      {{- diagnose "schema/required" "error" $c.vpc "A new public subnet in an existing VPC needs internetGateway.id, or a routeTable.id of its own." }}
      {{- end }}
      GatewayId: {{ quoteYaml $gateway }}
      {{- else if valueAt $subnet "natGateway" "id" }}
      NatGatewayId: {{ valueAt $subnet "natGateway" "id" | quoteYaml }}
      {{- else }}
      {{- if not $c.public }}
      {{- diagnose "schema/required" "error" $private "A private subnet needs a public one for its NAT gateway, or a natGateway.id or routeTable.id of its own." }}
      {{- end }}
      NatGatewayId: !Ref Subnet{{ $i }}Nat
  Subnet{{ $i }}NatAddress:
    Type: AWS::EC2::EIP
    Properties: {Domain: vpc}
  Subnet{{ $i }}Nat:
    Type: AWS::EC2::NatGateway
    Properties:
      AllocationId: !GetAtt Subnet{{ $i }}NatAddress.AllocationId
      SubnetId: {{ first $c.public | default (first $c.private) }}
      {{- end }}
  {{- end }}
{{- end }}
{{- end }}
{{- end }}

{{/* aws.subnets lists the subnets that .named picks, or else .fallback. */}}
{{- define "aws.subnets" }}
{{- $refs := list }}
{{- range asList .named }}
{{- $name := valueAt . "name" }}
{{- if hasKey $.c.subnets (asTyped $name) }}
{{- $refs = append $refs (get $.c.subnets (asTyped $name)) }}
{{- else }}
{{- diagnose "schema/invalid" "error" ($name | default .) (print "No entry of the top-level subnets has the name " (quoteJson $name) ".") }}
{{- end }}
{{- end -}}
[{{ range $i, $ref := $refs | default .fallback }}{{ if $i }}, {{ end }}{{ $ref }}{{ end }}]
{{- end }}

{{- define "aws.balancers" }}
{{- $c := . }}
  Join:
    Type: AWS::ElasticLoadBalancingV2::LoadBalancer
    Properties:
      Type: network
      Scheme: internal
      SecurityGroups: [!Ref NodeGroup]
      Subnets: {{ include "aws.subnets" (dict "c" $c "named" (valueAt .v "controller" "subnets") "fallback" ($c.public | default $c.private)) }}
      LoadBalancerAttributes: [{Key: load_balancing.cross_zone.enabled, Value: "true"}]
{{- include "aws.listener" (dict "c" $c "id" "JoinApi" "balancer" "Join" "port" 6443 "target" 6443) }}
{{- include "aws.listener" (dict "c" $c "id" "JoinSupervisor" "balancer" "Join" "port" 9345 "target" 9345) }}
{{- range $i, $endpoint := .endpoints }}
{{- $id := print "Api" $i }}
{{- $balancer := valueAt $endpoint "loadBalancer" }}
{{- $private := valueAt $balancer "private" }}
{{- $allowed := valueAt $balancer "apiAccessAllowedSourceCIDRs" }}
{{- if not (kindIs "slice" $allowed) }}{{ $allowed = list "0.0.0.0/0" }}{{ end }}
  {{ $id }}Access:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: Clients of the Kubernetes API
      VpcId: {{ $c.vpcRef }}
      {{- include "aws.ingress" (dict "port" 443 "ranges" $allowed) }}
  {{ $id }}ToNodes:
    Type: AWS::EC2::SecurityGroupIngress
    Properties: {GroupId: !Ref NodeGroup, SourceSecurityGroupId: !Ref {{ $id }}Access, IpProtocol: tcp, FromPort: 6443, ToPort: 6443}
  {{ $id }}:
    Type: AWS::ElasticLoadBalancingV2::LoadBalancer
    {{- if not $c.vpc }}
    DependsOn: GatewayAttachment
    {{- end }}
    Properties:
      Type: network
      Scheme: {{ if $private }}internal{{ else }}internet-facing{{ end }}
      SecurityGroups: [!Ref {{ $id }}Access{{ range asList (valueAt $balancer "securityGroupIds") }}, {{ quoteYaml . }}{{ end }}]
      Subnets: {{ include "aws.subnets" (dict "c" $c "named" (valueAt $balancer "subnets") "fallback" (or (and $private $c.private) $c.public $c.private)) }}
      LoadBalancerAttributes: [{Key: load_balancing.cross_zone.enabled, Value: "true"}]
{{- include "aws.listener" (dict "c" $c "id" $id "balancer" $id "port" 443 "target" 6443) }}
{{- $managed := valueAt $balancer "recordSetManaged" }}
{{- if and (not (and (kindIs "bool" $managed) (not $managed))) (valueAt $balancer "hostedZone" "id") }}
  {{ $id }}Record:
    Type: AWS::Route53::RecordSet
    Properties:
      HostedZoneId: {{ valueAt $balancer "hostedZone" "id" | asTyped | trimPrefix "/hostedzone/" | quoteYaml }}
      Name: {{ valueAt $endpoint "dnsName" | quoteYaml }}
      Type: CNAME
      TTL: {{ valueAt $balancer "recordSetTTL" | asTyped | default "300" | quoteYaml }}
      ResourceRecords: [!GetAtt {{ $id }}.DNSName]
{{- end }}
{{- end }}
{{- end }}

{{/* A node may reach itself through a balancer only when the client's address is not kept. */}}
{{- define "aws.listener" }}
  {{ .id }}Targets:
    Type: AWS::ElasticLoadBalancingV2::TargetGroup
    Properties:
      VpcId: {{ .c.vpcRef }}
      Protocol: TCP
      Port: {{ .target }}
      TargetGroupAttributes: [{Key: preserve_client_ip.enabled, Value: "false"}]
  {{ .id }}Listener:
    Type: AWS::ElasticLoadBalancingV2::Listener
    Properties:
      LoadBalancerArn: !Ref {{ .balancer }}
      Protocol: TCP
      Port: {{ .port }}
      DefaultActions: [{Type: forward, TargetGroupArn: !Ref {{ .id }}Targets}]
{{- end }}
