title: Three days at an altar, a day away, two more
use: [purity_taint]
kinds:
  core.source: [altar]
population:
  pilgrim: { level: 5, base_fort: 12, base_will: 1 }
regime:
  - for: 3 days
    exposure:
      - linger(tainted, altar)
  - for: 1 day
  - for: 2 days
    exposure:
      - linger(tainted, altar)
metrics:
  tainted_on: { first: 'points[tainted] > 0' }
  tainted: { value: 'points[tainted]' }
