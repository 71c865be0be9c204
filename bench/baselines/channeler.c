// ../channeler.yaml in scalar C, with the same generator. It prints the mean pool of argv[1] characters.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { DAYS = 120, BREAKING_POINT = 25, WEEKLY_DC = 15, CASTS = 4 };

typedef struct {
  uint32_t a, b, c, counter;
} Dice;

static inline uint32_t draw(Dice *dice) {
  const uint32_t out = dice->a + dice->b + dice->counter;
  *dice = (Dice){dice->b ^ (dice->b >> 9), dice->c * 9, (dice->c << 21 | dice->c >> 11) + out, dice->counter + 1};
  return out;
}

static inline int roll(Dice *dice, uint64_t sides) { return (int)(draw(dice) * sides >> 32) + 1; }

static inline bool resists(Dice *dice, int bonus, int dc) {
  const int face = roll(dice, 20);
  return face == 20 || (face != 1 && face + bonus >= dc);
}

static int final_pool(uint32_t character) {
  Dice dice = {character, 0x9e3779b1, 0x85ebca77, 1};
  for (int discarded = 0; discarded < 12; discarded++) draw(&dice);
  const int will = 3 + roll(&dice, 4);
  int pool = 0;
  for (int day = 1; day <= DAYS && pool < BREAKING_POINT; day++) {
    int energy = 6;
    int points = pool;
    if (day % 7 == 0 && pool < 15 && !resists(&dice, will - pool / 5, WEEKLY_DC)) pool++;
    for (int cast = 0; cast < CASTS; cast++) {
      const int level = roll(&dice, 3);
      if (energy >= level) {
        energy -= level;
      } else if (points >= level) {
        points -= level;
        if (!resists(&dice, will - pool / 5, 10 + 2 * level)) pool += roll(&dice, 2) - 1;
      }
    }
  }
  return pool;
}

int main(int count, char **arguments) {
  if (count != 2) return 2;
  const long characters = atol(arguments[1]);
  long total = 0;
  for (long character = 0; character < characters; character++) total += final_pool((uint32_t)character);
  printf("%f\n", (double)total / characters);
}
