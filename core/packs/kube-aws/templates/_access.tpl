{{/* aws.access writes what every node shares: its firewall, the join token, the election of the first server, and the right to use them. */}}
{{- define "aws.access" }}
  NodeGroup:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: Nodes of the cluster
      VpcId: {{ .vpcRef }}
      {{- include "aws.ingress" (dict "port" 22 "ranges" (asList .v.sshAccessAllowedSourceCIDRs)) }}
  NodeToNode:
    Type: AWS::EC2::SecurityGroupIngress
    Properties: {GroupId: !Ref NodeGroup, SourceSecurityGroupId: !Ref NodeGroup, IpProtocol: "-1"}
  Token:
    Type: AWS::SecretsManager::Secret
    Properties:
      SecretString: !If [GenerateToken, !Ref "AWS::NoValue", !Ref JoinToken]
      GenerateSecretString: !If [GenerateToken, {PasswordLength: 48, ExcludePunctuation: true}, !Ref "AWS::NoValue"]
      {{- with .v.kmsKeyArn }}
      KmsKeyId: {{ quoteYaml . }}
      {{- end }}
  Election:
    Type: AWS::DynamoDB::Table
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
      KeySchema: [{AttributeName: id, KeyType: HASH}]
  NodePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "secretsmanager:GetSecretValue", Resource: !Ref Token}
          - {Effect: Allow, Action: "dynamodb:UpdateItem", Resource: !GetAtt Election.Arn}
          - {Effect: Allow, Action: "cloudformation:SignalResource", Resource: !Ref "AWS::StackId"}
          {{- with .v.kmsKeyArn }}
          - {Effect: Allow, Action: "kms:Decrypt", Resource: {{ quoteYaml . }}}
          {{- end }}
{{- end }}

{{- define "aws.ingress" }}
      {{- if .ranges }}
      SecurityGroupIngress:
        {{- range .ranges }}
        - {IpProtocol: tcp, FromPort: {{ $.port }}, ToPort: {{ $.port }}, CidrIp: {{ quoteYaml . }}}
        {{- end }}
      {{- end }}
{{- end }}

{{- define "aws.role" }}
{{- $iam := valueAt .spec "iam" }}
  {{ .id }}Role:
    Type: AWS::IAM::Role
    Properties:
      {{- with valueAt $iam "role" "name" }}
      {{- if valueAt $iam "role" "strictName" }}
      RoleName: {{ quoteYaml . }}
      {{- else }}
      RoleName: !Sub {{ print (escapeSub $.c.v.clusterName) "-${AWS::Region}-" (escapeSub .) | quoteJson }}
      {{- end }}
      {{- end }}
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: ec2.amazonaws.com}}]
      ManagedPolicyArns: [!Ref NodePolicy{{ range asList (valueAt $iam "role" "managedPolicies") }}, {{ valueAt . "arn" | quoteYaml }}{{ end }}]
      {{- with asList (valueAt $iam "policy" "statements") }}
      Policies:
        - PolicyName: custom
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              {{- range . }}
              - Effect: {{ valueAt . "effect" | default "Allow" | quoteYaml }}
                Action: {{ include "aws.strings" (valueAt . "actions") }}
                Resource: {{ include "aws.strings" (valueAt . "resources") }}
              {{- end }}
      {{- end }}
  {{ .id }}Profile:
    Type: AWS::IAM::InstanceProfile
    Properties: {Roles: [!Ref {{ .id }}Role]}
{{- end }}

{{- define "aws.strings" -}}
[{{ range $i, $text := asList . }}{{ if $i }}, {{ end }}{{ quoteYaml $text }}{{ end }}]
{{- end }}
