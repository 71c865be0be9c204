title: A channeler's 120 days
about: The workload that the benchmarks time. The programs in baselines/ play the same game.

params:
  days: 120
  breaking_point: 25
  weekly_dc: 15

state:
  will: 0
  pool_size: 0
  points: 0
  energy: 0

fates: [lost]

rules:
  resists(dc): |
    let die = d20
    return die == 20 or (die != 1 and die + will - pool_size / 5 >= dc)
  cast(level): |
    if energy >= level {
      energy -= level
    } else if points >= level {
      points -= level
      if not resists(10 + 2 * level) { pool_size += 1d2 - 1 }
    }

on:
  day_start: energy = 6; points = pool_size
  day_end: if pool_size >= breaking_point { end lost }

population:
  channeler: { will: 3 + d4, casting: steady }

regime:
  - for: days
    exposure:
      - every: week
        do: if pool_size < 15 and not resists(weekly_dc) { pool_size += 1 }

casting:
  steady:
    times: 4
    priority:
      - do: cast(d3)

metrics:
  pool_size: { value: pool_size }
