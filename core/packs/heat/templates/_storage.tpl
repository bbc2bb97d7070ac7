{{/* heat.volume takes a pool and a server's resource name. The attachment follows the server, and not its signal. */}}
{{- define "heat.volume" }}
  {{- $storage := asMap (first .).spec.storage }}
  {{- $id := last . }}
  {{ $id }}_volume:
    type: OS::Cinder::Volume
    {{- if not $storage.deleteVolumes }}
    deletion_policy: Retain
    {{- end }}
    properties:
      size: {{ $storage.sizeGB | default 100 | int }}
      {{- with asTyped $storage.volumeType }}
      volume_type: {{ quoteYaml . }}
      {{- end }}
  {{ $id }}_attachment:
    type: OS::Cinder::VolumeAttachment
    properties:
      instance_uuid: {get_resource: {{ $id }}}
      volume_id: {get_resource: {{ $id }}_volume}
{{- end }}

{{/* heat.mount is the boot step of a block-storage pool. */}}
{{- define "heat.mount" }}
{{- $storage := asMap .spec.storage }}
{{- $path := asTyped $storage.mountPath | default "/var/lib/storage" }}
{{- if not (hasPrefix "/" $path) }}
{{- diagnose "schema/invalid" "error" $storage.mountPath "mountPath must start with a /." }}
{{- end }}
{{- $options := "nofail,_netdev" }}
{{- with asTyped $storage.mountOptions }}{{ $options = print $options "," (include "heat.fstabField" .) }}{{ end }}
{{- if .volume }}
# Nova does not keep to device names, but a disk's serial number starts with its volume's id.
until disks=(/dev/disk/by-id/*"${VOLUME_ID:0:20}"*) && [ -e "${disks[0]}" ]; do sleep 2; done
disk=${disks[0]}
# blkid gives 2 for a blank disk, and also for one that it cannot read.
head -c 1048576 "$disk" >/dev/null
probed=0
blkid -p "$disk" || probed=$?
case $probed in
  0) ;;
  2) mkfs -t {{ asTyped $storage.filesystem | default "ext4" | quoteShell }} "$disk" ;;
  *) exit "$probed" ;;
esac
uuid=$(blkid -p -o value -s UUID "$disk")
[ -n "$uuid" ]
mkdir -p {{ quoteShell $path }}
printf 'UUID=%s %s\n' "$uuid" {{ print (include "heat.fstabField" $path) " auto " $options " 0 2" | quoteShell }} >>/etc/fstab
mount --target {{ quoteShell $path }}
{{- else }}
{{- if not (asList $storage.shares) }}
{{- diagnose "schema/required" "error" $storage.backend "The nfs back end needs shares, such as [\"10.0.0.5:/cinder\"]." }}
{{- end }}
if ! command -v mount.nfs >/dev/null; then
  if command -v apt-get >/dev/null; then
    retry apt-get update
    retry env DEBIAN_FRONTEND=noninteractive apt-get install -y nfs-common
  elif command -v zypper >/dev/null; then
    retry zypper --non-interactive install nfs-client
  else
    retry dnf install -y nfs-utils
  fi
fi
{{- range $i, $share := asList $storage.shares }}
{{- if not (regexMatch `^[^/#]+:/` (asTyped $share)) }}
{{- diagnose "schema/invalid" "error" $share (print (asTyped $share) " is not an NFS share. Write host:/path.") }}
{{- end }}
{{- $folder := print (trimSuffix "/" $path) "/" $i }}
mkdir -p {{ quoteShell $folder }}
printf '%s\n' {{ print (include "heat.fstabField" $share) " " (include "heat.fstabField" $folder) " nfs " $options " 0 0" | quoteShell }} >>/etc/fstab
retry mount --target {{ quoteShell $folder }}
{{- end }}
{{- end }}
{{- end }}

{{- define "heat.fstabField" }}
{{- asTyped . | replace `\` `\134` | replace " " `\040` | replace "\t" `\011` | replace "\n" `\012` | replace "\r" `\015` }}
{{- end }}
