import { ANY, type Primitive, type Shape, type ShapeId } from '../sandbox/protocol.js';

/** Numbers shapes, and works each out when it is first asked for, so that types may be huge or recursive. */
export class Shapes {
  private readonly all: (Shape | (() => Shape))[] = [{ kind: 'any' }];
  private readonly ids = new Map<unknown, ShapeId>();

  /** One key always gives one shape. */
  defer(key: unknown, work: () => Shape): ShapeId {
    const id = this.ids.get(key) ?? this.all.push(work) - 1;
    this.ids.set(key, id);
    return id;
  }

  add(shape: Shape): ShapeId {
    return this.defer(JSON.stringify(shape), () => shape);
  }

  literal(value: Primitive): ShapeId {
    return this.add({ kind: 'literal', value });
  }

  get(id: ShapeId): Shape {
    const entry = this.all[id] ?? this.all[ANY];
    const shape = typeof entry === 'function' ? entry() : (entry as Shape);
    return (this.all[id] = shape);
  }
}
