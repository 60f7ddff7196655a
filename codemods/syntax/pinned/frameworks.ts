import { contains, isFunction, type Node } from '../ast.js';
import { lastName } from '../function-name.js';
import { frameworkOf } from '../sfc/scripts.js';
import { ancestorsOf, enclosingFunction } from '../walk.js';
import { directivesOf } from './directives.js';
import {
  end,
  fixedParts,
  hold,
  literalsOf,
  start,
  unwrapped,
  type Call,
  type Hold,
  type Survey,
} from './survey.js';

// What frameworks, their compilers and the AMD loaders read from the text.

const ANGULAR_MEMBERS = /^(input|output(FromObservable)?|model|(view|content)Child(ren)?)(\.required)?$/;
const KEEPS_CONTEXT = /^(defineNuxt(Plugin|RouteMiddleware|Component)|withAsyncContext)$/;
const KEYED = /^(use(Lazy)?AsyncData|callOnce)$/;
const RUNS_ON_SERVER = /^use (server|cache)/;

/** An input's first value is an ordinary one; its options and a query's locator are not. */
function settingsOfMember({ node, path }: Call): Node[] {
  return node.arguments.slice(path === 'input' || path === 'model' ? 1 : 0);
}

export function memberSettings(survey: Survey): Hold[] {
  return survey.calls.flatMap((call) => {
    const { node, path } = call;
    if (node.parent.type === 'Decorator' && survey.moduleOf(node.callee) === '@stencil/core')
      return literalsOf(start(node), node.arguments);
    const isRead =
      path === 'wire'
        ? survey.moduleOf(node.callee) === 'lwc'
        : ANGULAR_MEMBERS.test(path) && survey.moduleOf(node.callee).startsWith('@angular/core');
    return isRead ? literalsOf(start(node), settingsOfMember(call)) : [];
  });
}

/** Nuxt restores its instance after each `await` that stands right in such a function. */
export function contextAwaits(survey: Survey): Hold[] {
  return survey.calls
    .filter(({ path }) => KEEPS_CONTEXT.test(path))
    .flatMap(({ node }) => {
      const isOwn = (wait: Node): boolean => {
        const fn = enclosingFunction(wait);
        const holder = fn?.parent.type === 'Property' ? fn.parent.parent : fn;
        return holder?.parent === node;
      };
      const waits = survey.all('AwaitExpression').filter(isOwn);
      return waits.map((wait) => hold('text', node.callee, start(wait)));
    });
}

/** With no key of its own, such a call gets one from its place. Two that became one would share their data. */
export function keyedCalls(survey: Survey): Hold[] {
  const isVue = frameworkOf(survey.source.path) === 'vue';
  const lacksKey = ({ node }: Call): boolean => {
    const [first, second] = node.arguments;
    return !first || isFunction(first) || (!second && fixedParts(first).length === 0);
  };
  return survey.calls
    .filter(({ path }) => KEYED.test(path) || (isVue && path === 'useState'))
    .filter(lacksKey)
    .map(({ node }) => hold('place', node.callee));
}

/** Next.js sends an inner action just the `post.id` that it names. The whole of `post` may not be fit to send. */
export function capturedMembers(survey: Survey): Hold[] {
  const actions = survey
    .all('ExpressionStatement')
    .flatMap(({ directive, parent }) => (directive ? (parent.parent ?? []) : []))
    .filter((fn) => enclosingFunction(fn) && directivesOf(fn).some((each) => RUNS_ON_SERVER.test(each)));
  return actions.flatMap((action) =>
    survey.scopes.references
      .filter(({ identifier, resolved }) => {
        const block = resolved?.scope.block;
        const isCaptured = block && block.type !== 'Program' && !contains(action.range, block.range);
        return isCaptured && contains(action.range, identifier.range);
      })
      .map(({ identifier }) => identifier.parent)
      .filter((use) => use.type === 'MemberExpression' || unwrapped(use) !== use)
      .map((use) => hold('text', start(action), use)),
  );
}

/** A factory at the top of its file gets its helpers inside it, where the loader still finds their calls. */
function isFileWrapper(factory: Node): boolean {
  const { parent } = factory;
  if (parent?.type !== 'CallExpression' || enclosingFunction(factory)) return false;
  const { callee } = parent;
  const called = callee.type === 'MemberExpression' ? callee.object : callee;
  return isFunction(called) || (called === callee && lastName(callee) === 'define');
}

/** An AMD loader finds what to load by searching the text of the factory for calls of its `require`. */
export function factoryRequires(survey: Survey): Hold[] {
  return survey.callsNamed('require').flatMap(({ node }) => {
    const definition = survey.scopes.variableOf(node.callee)?.defs[0];
    const isFound = definition?.type === 'Parameter' && !isFileWrapper(definition.node);
    return isFound ? [hold('text', definition.name, node.callee)] : [];
  });
}

/** Ember and its like search a method's text for `_super`, and Ext JS asks which function has called `callParent`. */
export function parentCalls(survey: Survey): Hold[] {
  return survey
    .all('MemberExpression')
    .filter((member) => /^(_super|callParent)$/.test(lastName(member) ?? ''))
    .flatMap((member) => {
      const method = [...ancestorsOf(member)].find(({ type }) => type === 'FunctionExpression');
      return method ? [hold('text', end(method), member.property)] : [];
    });
}

/** styled-jsx gives its class to the elements that are written in one tree with the `<style jsx>`. */
export function scopedStyles(survey: Survey): Hold[] {
  const tags = survey.all('JSXOpeningElement');
  return tags
    .filter(({ name, attributes }) => {
      const names = attributes.map((each) => 'name' in each && lastName(each.name));
      return lastName(name) === 'style' && names.includes('jsx') && !names.includes('global');
    })
    .map((style) => {
      const tree = [...ancestorsOf(style)].findLast(({ type }) => /^JSX(Element|Fragment)$/.test(type));
      return hold('text', ...tags.filter(({ range }) => tree && contains(tree.range, range)).map(start));
    });
}

/** Solid compiles `use:focus` to a call of the variable `focus`. */
export function elementDirectives(survey: Survey): Hold[] {
  return survey
    .all('JSXNamespacedName')
    .filter(({ namespace }) => namespace.name === 'use')
    .flatMap((use) => {
      const declared = [...ancestorsOf(use)]
        .map((node) => survey.scopes.manager.acquire(node, true)?.set.get(use.name.name)?.identifiers[0])
        .find(Boolean);
      return [declared && enclosingFunction(declared) ? hold('text', declared, use) : hold('file', use)];
    });
}
