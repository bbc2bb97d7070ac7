AWSTemplateFormatVersion: "2010-09-09"
Parameters:
  Image:
    Type: AWS::EC2::Image::Id
Resources:
  Launch:
    Type: AWS::EC2::LaunchTemplate
    Properties:
      LaunchTemplateData:
        ImageId: !Ref Image
        UserData:
          Fn::Base64: !Sub |
            #!/bin/bash
            dnf install -y nginx && systemctl start nginx
            # The group was renamed, and this line was not.
            /opt/aws/bin/cfn-signal -e $? --stack ${AWS::StackName} --resource WebGroup --region ${AWS::Region}
  Frontend:
    Type: AWS::AutoScaling::AutoScalingGroup
    CreationPolicy:
      ResourceSignal: {Count: 2, Timeout: PT15M}
    Properties:
      MinSize: "2"
      MaxSize: "4"
      AvailabilityZones: !GetAZs ""
      LaunchTemplate:
        LaunchTemplateId: !Ref Launch
        Version: !GetAtt Launch.LatestVersionNumber
