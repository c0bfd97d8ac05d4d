---
# A proxy whose no-proxy list lacks the service range, which is no stale token.
scenario:
  name: doctor_proxy
  # Nothing is written, so there is nothing for check mode or a second run to show.
  test_sequence: [create, converge, verify, destroy]
