apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            metadata: {type: object}
            status: {type: object, properties: {phase: {type: string}}}
            text: {type: string}
            nullable: {type: string, nullable: true}
            defaulted: {type: string, default: a}
            count: {type: integer, format: int32}
            ratio: {type: number}
            port: {x-kubernetes-int-or-string: true}
            list: {type: array, items: {type: string}}
            map: {type: object, additionalProperties: {type: string}}
            free: {type: object, additionalProperties: true}
            bare: {type: object}
            anything: {x-kubernetes-preserve-unknown-fields: true}
            open:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                closed: {type: object, properties: {known: {type: string}}}
            openList:
              type: array
              x-kubernetes-preserve-unknown-fields: true
              items: {type: object, properties: {known: {type: string}}}
            embedded: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
