apiVersion: 1
providers:
  - name: Myriad
    type: file
    options:
      path: /etc/grafana/dashboards
