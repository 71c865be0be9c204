title: Can a strong will survive one revelation?
about: >-
  A year brings a grisly scene each month and, at its end, one discovery that the world is not as it seemed.
  Which of the two does the lasting harm, and how much does the Will save help?
use: [lilium_madness]
characters: 200_000

params:
  truth_dc: { default: 25, min: 20, max: 30, about: The DC of the revelation. }

population:
  witness:
    each: { base_will: [0, 4, 8, 12, 16] }

regime:
  - name: Horrors
    for: 12 months
    exposure:
      - do: grisly_scene
        every: month
  - name: The truth
    for: 1 day
    exposure:
      - shock(truth_dc)

metrics:
  from_horrors: { value: disorders, at: 360, about: Disorders before the revelation. }
  disorders: { value: disorders }
  sound: { chance: disorders == 0, about: Has no lasting disorder at the end. }
  episodes: { value: episodes }

expect:
  - witness[0].from_horrors between 5.5 and 6.5
  - witness[8].from_horrors < 0.4
  - witness[8].sound between 26% and 32%
  - witness[16].sound between 77% and 83%
