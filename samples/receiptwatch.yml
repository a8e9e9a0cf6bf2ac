# Settings for the sample dumps, which are signed under a test root.
app: com.example.notes
trust: test-root.pem
time-column: received_at
id-column: id
by: app_version
google-key: com.example.notes=test-licence.key
