title: Does Tumble ever become a sure thing?
about: >-
  A rogue with Dex 16 tumbles past a guard, then through the guard's square. Against the fixed DCs alone, enough
  ranks make both certain; the variant shows that, by taking away the guard's Reflex save.
use: [tumbling]
clock: round
characters: 200_000

params:
  guard_reflex: { default: 5, min: 0, max: 25, about: The guard's Reflex save. }

population:
  rogue:
    each: { tumble_ranks: [4, 8, 12, 16, 22] }
    dex: 16
    balance_ranks: 4
    max_hp: 40

regime:
  - name: Past
    for: 1 round
    exposure:
      - tumble(guard_reflex, foe_attack = 8, ac = 17, weapon = 1d8 + 3)
  - name: Through
    for: 1 round
    exposure:
      - tumble(guard_reflex, foe_attack = 8, ac = 17, weapon = 1d8 + 3, through = true)

metrics:
  attacked_going_past: { chance: provoked, at: 1 }
  attacked_going_through: { chance: provoked, at: 2 }
  floored: { chance: prone }

expect:
  # The guard always saves on a natural 20.
  - rogue[*].attacked_going_past > 4%
  - rogue[12].attacked_going_past between 14% and 18%
  - rogue[22].attacked_going_through between 14% and 18%

variants:
  unopposed: { tumble_is_opposed: false }
