{{/* The way into a private cluster. */}}
{{- define "aks.jumpbox" }}
{{- $name := "concat('k8s-jumpbox-', variables('suffix'))" }}
{{- $box := .private.jumpboxProfile }}
{{- $user := asTyped ($box.username | default "azureuser") -}}
{
  {{ include "aks.head" (list "Network/publicIPAddresses" $name) }}
  "sku": {"name": "Standard"},
  "properties": {"publicIPAllocationMethod": "Static"}
},
{
  {{ include "aks.head" (list "Network/networkSecurityGroups" $name) }}
  "properties": {
    "securityRules": [
      {
        "name": "ssh",
        "properties": {
          "priority": 100, "direction": "Inbound", "access": "Allow", "protocol": "Tcp",
          "sourceAddressPrefix": "[parameters('sshSource')]", "sourcePortRange": "*", "destinationAddressPrefix": "*", "destinationPortRange": "22"
        }
      }
    ]
  }
},
{
  {{ include "aks.head" (list "Network/networkInterfaces" $name) }}
  "dependsOn": [
    "masterInterfaces",
    "[resourceId('Microsoft.Network/publicIPAddresses', {{ $name }})]",
    "[resourceId('Microsoft.Network/networkSecurityGroups', {{ $name }})]"
  ],
  "properties": {
    "networkSecurityGroup": {"id": "[resourceId('Microsoft.Network/networkSecurityGroups', {{ $name }})]"},
    "ipConfigurations": [
      {
        "name": "primary",
        "properties": {
          "subnet": {"id": "[variables('masterSubnet')]"},
          "publicIPAddress": {"id": "[resourceId('Microsoft.Network/publicIPAddresses', {{ $name }})]"}
        }
      }
    ]
  }
},
{
  "type": "Microsoft.Compute/virtualMachines",
  "apiVersion": "2023-09-01",
  "name": {{ include "aks.text" ($box.name | default "jumpbox") }},
  "location": "[parameters('location')]",
  "dependsOn": ["[resourceId('Microsoft.Network/networkInterfaces', {{ $name }})]"],
  "properties": {
    "hardwareProfile": {"vmSize": {{ include "aks.size" $box }}},
    "osProfile": {
      "computerName": {{ include "aks.text" ($box.name | default "jumpbox") }},
      "adminUsername": {{ include "aks.text" $user }},
      "linuxConfiguration": {
        "disablePasswordAuthentication": true,
        "ssh": {"publicKeys": [{"path": {{ printf "/home/%s/.ssh/authorized_keys" $user | quoteJson }}, "keyData": {{ include "aks.text" $box.publicKey }}}]}
      }
    },
    "storageProfile": {
      "imageReference": {{ include "aks.image" (dict "profile" (dict "vmSize" $box.vmSize)) }},
      "osDisk": { {{- with int $box.osDiskSizeGB }}"diskSizeGB": {{ . }}, {{ end }}"createOption": "FromImage"}
    },
    "networkProfile": {"networkInterfaces": [{"id": "[resourceId('Microsoft.Network/networkInterfaces', {{ $name }})]"}]}
  }
}
{{- end }}
