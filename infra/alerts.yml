# Prometheus alert rules. They expect Sluice's processes in a scrape job named `sluice`.
groups:
  - name: sluice
    rules:
      - alert: SluiceProcessDown
        expr: up{job="sluice"} == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: '{{ $labels.instance }} does not answer.'

      - alert: SluiceDatabaseUnreachable
        expr: up{job="sluice"} == 1 unless on (instance) sluice_outbox_rows
        for: 2m
        labels: { severity: page }
        annotations:
          summary: '{{ $labels.instance }} cannot query PostgreSQL.'

      - alert: SluiceCountersUnreachable
        expr: sum(rate(sluice_gateway_counter_failures_total[2m])) > 0
        for: 3m
        labels: { severity: page }
        annotations:
          summary: The gateway cannot reach Redis, so calls with a key get 503.

      - alert: SluiceOutboxStuck
        expr: >-
          min by (service) (sluice_outbox_rows) > 0
          unless min by (service) (sluice_outbox_rows) < min by (service) (sluice_outbox_rows offset 2m)
        for: 10m
        labels: { severity: page }
        annotations:
          summary: 'Events of {{ $labels.service }} are not leaving its outbox. Look at Kafka.'

      - alert: SluiceServerErrors
        expr: sum by (service) (rate(sluice_http_request_duration_seconds_count{status=~"5.."}[5m])) / sum by (service) (rate(sluice_http_request_duration_seconds_count[5m])) > 0.05
        for: 10m
        labels: { severity: page }
        annotations:
          summary: 'More than 5% of the requests to {{ $labels.service }} end in a 5xx.'

      - alert: SluicePublishedApisFailing
        expr: sum(rate(sluice_gateway_api_calls_total{status=~"5.."}[5m])) / sum(rate(sluice_gateway_api_calls_total[5m])) > 0.05
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: More than 5% of the calls to published APIs end in a 5xx.

      - alert: SluiceDeadLetters
        expr: max by (service) (sluice_dead_letter_rows) > 0
        labels: { severity: ticket }
        annotations:
          summary: '{{ $labels.service }} has set messages aside. See sluice dead-letters.'

      - alert: SluiceCallLogDropping
        expr: sum(increase(sluice_gateway_call_log_dropped_total[15m])) > 0
        labels: { severity: ticket }
        annotations:
          summary: Calls are missing from the call log. The statistics are whole.

      - alert: SluicePushBacklog
        expr: max(sluice_delivery_backlog) > 10000
        for: 1h
        labels: { severity: ticket }
        annotations:
          summary: More than 10,000 pushes have been queued for an hour.

      - alert: SluiceRadarRunOverdue
        expr: time() - max(sluice_radar_last_completed_run_timestamp_seconds > 0) > 30 * 3600
        labels: { severity: ticket }
        annotations:
          summary: No radar run has completed for 30 hours.
