// The walk of a checked program. It goes by shape, so that it needs no change for a new sort of node.
import type { TypedExpression, TypedStatement } from './program.js';

export type TypedNode = TypedExpression | TypedStatement;

/** Keys under which there is no code that runs. */
const INERT = new Set(['span', 'type', 'local', 'scenario', 'entry', 'expectations']);
/** Keys that lead from a node to a declaration, and not to a part of the node. */
const DECLARATIONS = new Set(['param', 'state', 'rule']);

/** Breadth first. With `staysWithin` it enters no declaration, and no `maximum` or `minimum`. */
function walk(root: unknown, staysWithin: boolean): TypedNode[] {
  const met = new Set<unknown>([root]);
  const nodes: TypedNode[] = [];
  const meet = (inner: unknown): unknown => typeof inner === 'object' && met.add(inner);
  met.forEach((part) => {
    if (typeof part !== 'object' || part === null) return;
    if (Array.isArray(part) || part instanceof Map) return part.forEach(meet);
    const { is, span } = part as Partial<TypedNode>;
    if (is && span) nodes.push(part as TypedNode);
    // Reading a constant's value would count against a trace of it.
    if (is === 'constant' || (staysWithin && is === 'extreme')) return;
    for (const key in part) {
      const inner = part[key as keyof typeof part];
      if (typeof inner === 'object' && !INERT.has(key) && !(staysWithin && DECLARATIONS.has(key)))
        met.add(inner);
    }
  });
  return nodes;
}

/** Every expression and statement in some part of a program, and in the rules, params and state that they name. */
export function nodesIn(root: unknown): TypedNode[] {
  return walk(root, false);
}

function remembering(find: (code: object) => TypedNode[]): (code: object) => TypedNode[] {
  const known = new WeakMap<object, TypedNode[]>();
  return (code) => known.get(code) ?? known.set(code, find(code)).get(code)!;
}

/** Only those that are written in `code` itself, less what `maximum` and `minimum` are given. */
export const nodesWrittenIn = remembering((code) => walk(code, true));

/** These only combine or arrange their parts. */
const PLAIN = new Set([
  'constant',
  'arithmetic',
  'compare',
  'and',
  'or',
  'not',
  'abs',
  'choose',
  'if',
  'do',
  'return',
]);

/** The same, less most of those that read and do nothing themselves. */
export const activeNodesIn = remembering((code) =>
  nodesWrittenIn(code).filter(
    (node) =>
      !PLAIN.has(node.is) && (node.is !== 'local' || node.local.type === 'dice' || node.type === 'pool'),
  ),
);
