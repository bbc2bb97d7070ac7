kind: DigitaloceanConfig
fields:
  accessToken: string
  backups: boolean
  image: string
  ipv6: boolean
  monitoring: boolean
  privateNetworking: boolean
  region: string
  size: string
  sshKeyContents: string
  sshKeyFingerprint: string
  sshPort: string
  sshUser: string
  tags: string
  userdata: string
