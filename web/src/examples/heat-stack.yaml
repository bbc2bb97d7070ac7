heat_template_version: 2021-04-16
description: A storage node. The stack is complete minutes before the node is.

resources:
  storage:
    type: OS::Nova::Server
    properties:
      image: ubuntu-24.04
      flavor: m1.medium
      networks: [{network: private}]
      user_data_format: RAW
      user_data: |
        #!/bin/bash
        set -e
        apt-get update
        apt-get install -y nfs-kernel-server
        mkdir -p /srv/share
        echo '/srv/share 10.0.0.0/24(rw)' >>/etc/exports
        exportfs -a

outputs:
  address:
    value: {get_attr: [storage, networks, private, 0]}
