---
# Canal on three nodes, whose /25 the real controller manager cuts into one /25.
scenario:
  name: doctor_canal
  # Nothing is written, so there is nothing for check mode or a second run to show.
  test_sequence: [create, converge, verify, destroy]
