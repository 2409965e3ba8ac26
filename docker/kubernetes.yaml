---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: fiducia
  labels: {app.kubernetes.io/name: fiducia}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: fiducia}
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  template:
    metadata:
      labels: {app.kubernetes.io/name: fiducia}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 130  # --drain-delay, --timeout and a margin
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: fiducia
          image: fiducia:0.2.0  # Push the image to your registry, and name it here.
          env:
            # Endpoints learn of a stopping pod a moment after it does.
            - {name: FIDUCIA_DRAIN_DELAY, value: "5"}
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /livez, port: http}
            timeoutSeconds: 3
          resources:
            requests: {cpu: "1", memory: 4Gi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: fiducia
  labels: {app.kubernetes.io/name: fiducia}
spec:
  selector: {app.kubernetes.io/name: fiducia}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: fiducia
  labels: {app.kubernetes.io/name: fiducia}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: fiducia}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
