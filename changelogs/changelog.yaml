---
ancestor: null
releases:
  0.1.0:
    release_date: "2026-12-25"
    changes:
      release_summary: >-
        The first release. It prepares, plans, installs, upgrades, verifies, diagnoses, mirrors and removes Calico,
        Canal and Flannel, on one cluster or a fleet, from the command line or AWX.
