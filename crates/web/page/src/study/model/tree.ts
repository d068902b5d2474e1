import type { GameTree, Reached, Sketch, SketchNode, StudiedLine } from '../../api/types';
import type { Tags } from '../../lib/tags';
import { joinComment, type Notes, splitComment } from './annotations';

export const ROOT = 0;
const MOST_TURNS = 20_000;

export interface Node extends Reached, Notes {
  id: number;
  parent: number | null;
  /** The continuation, and then its variations. */
  children: readonly number[];
  /** The comment before the turn. */
  introduction: string;
  nags: readonly number[];
}

/** A game with its variations. An edit gives a new tree, in which every node keeps its id. */
export interface Tree {
  variant: string;
  tags: Tags;
  /** That of the main line. It follows from the line's last node, so it never passes to another line. */
  result: string;
  nodes: readonly Node[];
}

export function treeOf({ nodes, ...heading }: GameTree): Tree {
  const built = nodes.map(({ reached, comment, ...rest }, id) => ({
    ...reached,
    ...rest,
    ...splitComment(comment),
    id,
    children: [] as number[],
  }));
  for (const { id, parent } of built) if (parent !== null) built[parent]?.children.push(id);
  const tree = { ...heading, nodes: built };
  const end = endOf(tree);
  return edited(tree, end.id, end.ending || tree.result === '*' ? {} : { result: tree.result });
}

export function sketchOf(tree: Tree): Sketch {
  const nodes: SketchNode[] = [];
  const end = endOf(tree);
  const waiting: [id: number, parent?: number][] = [[ROOT]];
  for (const [id, parent] of waiting) {
    const node = nodeAt(tree, id);
    waiting.push(...node.children.map((child): [number, number] => [child, nodes.length]));
    nodes.push({
      parent,
      turn: node.frame.played?.turn,
      introduction: node.introduction || undefined,
      comment: joinComment(node === end ? { ...node, result: undefined } : node) || undefined,
      nags: node.nags.length ? [...node.nags] : undefined,
    });
  }
  const { variant, tags, result } = tree;
  return { variant, fen: nodeAt(tree, ROOT).frame.fen, tags, result, nodes };
}

export function nodeAt(tree: Tree, id: number): Node {
  const node = tree.nodes[id];
  if (!node) throw new Error(`the tree has no node ${id}`);
  return node;
}

/** The nodes from the root to this one. */
export function pathTo(tree: Tree, id: number): Node[] {
  const path = [];
  for (let at: number | null = id; at !== null; at = nodeAt(tree, at).parent) path.push(nodeAt(tree, at));
  return path.reverse();
}

/** A node, and those that continue its line. */
export function lineFrom(tree: Tree, id: number): Node[] {
  const line = [];
  for (let at: number | undefined = id; at !== undefined; at = nodeAt(tree, at).children[0])
    line.push(nodeAt(tree, at));
  return line;
}

/** The last node of the main line. */
export function endOf(tree: Tree): Node {
  return lineFrom(tree, ROOT).at(-1) ?? nodeAt(tree, ROOT);
}

export function turnsOf(line: readonly Reached[]): string[] {
  return line.flatMap(({ frame }) => frame.played?.turn ?? []);
}

/** The play that leads to a node, as the engine is asked about it. */
export function studiedLine(tree: Tree, id: number, game?: string): StudiedLine {
  return { variant: tree.variant, fen: nodeAt(tree, ROOT).frame.fen, turns: turnsOf(pathTo(tree, id)), game };
}

export function childBy(tree: Tree, parent: number, turn: string | undefined): number | undefined {
  return nodeAt(tree, parent).children.find(child => nodeAt(tree, child).frame.played?.turn === turn);
}

/** The node that these turns reach from the root, or the last one on their way. */
export function follow(tree: Tree, turns: readonly string[]): number {
  let at = ROOT;
  for (const turn of turns) {
    const next = childBy(tree, at, turn);
    if (next === undefined) break;
    at = next;
  }
  return at;
}

export function edited(tree: Tree, id: number, fields: Partial<Node>): Tree {
  const next = { ...tree, nodes: tree.nodes.map(node => (node.id === id ? { ...node, ...fields } : node)) };
  const { ending, result } = endOf(next);
  return { ...next, result: ending?.result ?? result ?? '*' };
}

/** Says how the main line ends. A game ends once, so a result earlier in that line gives way. */
export function withResult(tree: Tree, result: string): Tree {
  if (result === tree.result) return tree;
  const earlier = lineFrom(tree, ROOT).filter(node => node.result);
  const open = earlier.reduce((sum, { id }) => edited(sum, id, { result: undefined }), tree);
  return result === '*' ? open : edited(open, endOf(tree).id, { result });
}

/** Plays a line from a node. What is there already is followed, and the rest is added. */
export function withLine(tree: Tree, from: number, line: readonly Reached[]): { tree: Tree; at: number } {
  let at = from;
  for (const { frame, ending } of line) {
    const id = childBy(tree, at, frame.played?.turn) ?? tree.nodes.length;
    if (id === tree.nodes.length) {
      if (id > MOST_TURNS) throw new Error(`a game has at most ${MOST_TURNS} turns, variations included`);
      const node = {
        frame,
        ending,
        id,
        parent: at,
        children: [],
        introduction: '',
        comment: '',
        commands: [],
        nags: [],
      };
      const children = [...nodeAt(tree, at).children, id];
      tree = edited({ ...tree, nodes: [...tree.nodes, node] }, at, { children });
    }
    at = id;
  }
  return { tree, at };
}

/** The nodes on the way to this one that begin a variation, the nearest last. */
export function branchesTo(tree: Tree, id: number): Node[] {
  return pathTo(tree, id).filter(
    node => node.parent !== null && nodeAt(tree, node.parent).children[0] !== node.id,
  );
}

/** Takes a node from among its siblings, and puts it back at `place` if there is one. */
export function moved(tree: Tree, { id, parent }: Node, place?: number): Tree {
  if (parent === null) return tree;
  const children = nodeAt(tree, parent).children.filter(child => child !== id);
  if (place !== undefined) children.splice(place, 0, id);
  return edited(tree, parent, { children });
}

/** Makes the variation in which a node stands the continuation of the line that it leaves. */
export function promoted(tree: Tree, id: number): Tree {
  const branch = branchesTo(tree, id).at(-1);
  return branch ? moved(tree, branch, 0) : tree;
}

/** Makes a game's turns the main line, and adds the tags that it has gained. All else stays. */
export function withGame(old: Tree, game: Tree): Tree {
  const { tree, at } = withLine(old, ROOT, lineFrom(game, ROOT).slice(1));
  const gained = game.tags.filter(([name]) => !tree.tags.some(([held]) => held === name));
  const straight = branchesTo(tree, at).reduce((sum, branch) => moved(sum, branch, 0), tree);
  return edited({ ...straight, tags: [...tree.tags, ...gained] }, at, { result: endOf(game).result });
}

export function without(tree: Tree, node: Node): Tree {
  return moved(tree, node);
}
