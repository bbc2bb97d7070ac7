apiVersion: v2
name: pool
version: 1.0.0
