# Create this Job once the one in kubernetes-shards.yaml has ended, red or green.
# Its log is the report, and it succeeds only if the whole sweep passed.
apiVersion: batch/v1
kind: Job
metadata:
  name: smokegate-health
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: health
          image: project-under-test
          command: [smokegate]
          args:
            - health
            - /reports/shards
            - --no-skip
            - --report=json=/reports/health.json
            - --report=html=/reports/index.html
          volumeMounts:
            - {name: reports, mountPath: /reports}
      volumes:
        - name: reports
          persistentVolumeClaim: {claimName: smokegate-reports}
