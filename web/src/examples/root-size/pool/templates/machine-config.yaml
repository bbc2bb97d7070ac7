apiVersion: rke-machine-config.cattle.io/v1
kind: Amazonec2Config
metadata:
  name: {{ .Values.nodepool.name }}
  namespace: fleet-default
region: {{ .Values.nodepool.region }}
instanceType: {{ .Values.nodepool.instanceType }}
rootSize: {{ .Values.nodepool.rootSize }}
