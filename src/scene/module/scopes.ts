import { requirePackage } from "../../base/package.js";

/** Variables by name, as they were when they were asked for. */
export type Scope = Record<string, unknown>;

interface Reply {
  result: { objectId: string };
  internalProperties: { name: string; value: { objectId: string } }[];
}

/** The inspector names objects by ids. This one, whose id is known, passes real objects in and out. */
const parcel: { contents?: unknown } = {};
let inspector: { post(method: string, params: object): Reply; parcelId: string } | undefined;

function connect(): NonNullable<typeof inspector> {
  const { Session }: typeof import("node:inspector") = requirePackage("node:inspector");
  const session = new Session();
  session.connect();
  // A session on the thread's own inspector replies before `post` returns.
  const post = (method: string, params: object) => {
    let reply: [error?: Error | null, result?: object] = [];
    session.post(method, params, (...values) => {
      reply = values;
    });
    if (reply[0]) throw reply[0];
    return reply[1] as Reply;
  };
  Reflect.set(globalThis, "motionsimParcel", parcel);
  const parcelId = post("Runtime.evaluate", { expression: "motionsimParcel" }).result.objectId;
  Reflect.deleteProperty(globalThis, "motionsimParcel");
  return { post, parcelId };
}

/** The scopes that a function closes over, innermost first and without the global one. Only V8's inspector shows them. */
export function scopesOf(closure: object): Scope[] {
  inspector ??= connect();
  const { post, parcelId } = inspector;
  const objectGroup = "scopes";
  const onParcel = (functionDeclaration: string, ...values: object[]) =>
    post("Runtime.callFunctionOn", { objectId: parcelId, functionDeclaration, arguments: values, objectGroup });
  parcel.contents = closure;
  const { objectId } = onParcel("function () { return this.contents; }").result;
  const { internalProperties } = post("Runtime.getProperties", { objectId, ownProperties: true });
  const scopes = internalProperties.find(({ name }) => name === "[[Scopes]]")?.value;
  parcel.contents = [];
  if (scopes) onParcel("function (scopes) { this.contents = scopes; }", { objectId: scopes.objectId });
  const found = Array.from(parcel.contents as { description: string; object: Scope }[]);
  parcel.contents = undefined;
  post("Runtime.releaseObjectGroup", { objectGroup });
  return found.filter(({ description }) => description !== "Global").map(({ object }) => object);
}
