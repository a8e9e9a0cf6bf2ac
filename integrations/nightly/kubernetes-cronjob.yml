# The volume holds receiptwatch.yml, your products.csv, the history and the reports.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: receiptwatch
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: receiptwatch
spec:
  schedule: "17 4 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      # A second try is harmless, and sends only what the first did not.
      backoffLimit: 1
      template:
        spec:
          restartPolicy: Never
          securityContext:
            runAsNonRoot: true
            runAsUser: 10001
            fsGroup: 10001
          containers:
            - name: receiptwatch
              # The image of the project's Dockerfile, in your own registry. Add the commands of your sources to it.
              image: receiptwatch
              # Findings go out as alerts. The job fails only if it was not done in full.
              command: [receiptwatch, run, --fail-on, never]
              workingDir: /var/lib/receiptwatch
              envFrom:
                # It sets SLACK_WEBHOOK and the store's key.
                - secretRef:
                    name: receiptwatch
              resources:
                requests:
                  cpu: 500m
                  memory: 256Mi
              securityContext:
                allowPrivilegeEscalation: false
              volumeMounts:
                - name: state
                  mountPath: /var/lib/receiptwatch
          volumes:
            - name: state
              persistentVolumeClaim:
                claimName: receiptwatch
