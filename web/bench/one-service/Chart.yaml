apiVersion: v2
name: one-service
version: 1.0.0
