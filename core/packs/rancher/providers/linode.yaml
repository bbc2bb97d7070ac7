kind: LinodeConfig
fields:
  authorizedUsers: string
  createPrivateIp: boolean
  dockerPort: string
  image: string
  instanceType: string
  label: string
  region: string
  rootPass: string
  sshPort: string
  sshUser: string
  stackscript: string
  stackscriptData: string
  swapSize: string
  tags: string
  token: string
  uaPrefix: string
