import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('validate')
    .summary('is this file written correctly?')
    .description('Check scenarios and rulebooks for mistakes, without running them.')
    .argument('<file...>', 'a scenario, a rulebook, or a folder of them')
    .option('--json', 'print what was found as JSON, and nothing else')
    .action(async (paths: string[], flags: { json?: boolean }) => {
      const { validate } = await import('./validating.js');
      validate(paths, flags);
    });
}
