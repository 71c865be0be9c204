import type { Command } from 'commander';

export interface RulesFlags {
  /** A path, or true for the book's own name. */
  copy?: string | true;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command('rules')
    .summary('which rulebooks are there, and what is in them?')
    .description('List the bundled rulebooks, show what one holds, or copy one out to edit.')
    .argument('[name]', 'a bundled rulebook, or the path of your own')
    .option('--copy [file]', 'write the rulebook to a new file (default: NAME.yaml)')
    .option('--json', 'print it as JSON, and nothing else')
    .action(async (name: string | undefined, flags: RulesFlags) => {
      const { showRules } = await import('./rulebooks.js');
      showRules(name, flags);
    });
}
