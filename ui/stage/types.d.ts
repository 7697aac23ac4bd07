// The browser code's own types. Those that Python shares are in messages.d.ts.

import type * as Message from "./messages.js";
import type { BrowserStorage } from "./storage/storage.js";

/** What a host hands to `mount`. The stage touches nothing outside its element but these. */
export interface Options {
  transport: Transport;
  plotly: Plotly;
  /** Where plotly.js came from. The exported animation holds a copy. */
  plotlyUrl: string | URL;
  dark?: boolean;
  /** Without it, a reload starts afresh. */
  storage?: BrowserStorage;
  /** Names the scene to open, and follows the edits. Without it, the stage offers no links. */
  address?: Address;
  /** The query to open if there is no `address`. */
  link?: string;
  /** Where to listen for shortcuts. By default they work while the focus is in the stage. */
  keys?: Document | HTMLElement;
  /** What goes full screen for presenting. */
  fullscreen?: Element;
  onPresent?(presenting: boolean): void;
  /** For a host that draws the set-up controls itself. Called whenever the picture is at rest. */
  onSettled?(controls: Message.Control[]): void;
}

export interface Transport {
  /** Once `signal` aborts, the reply is not wanted, and the promise need never settle. */
  send(request: Message.Request, signal: AbortSignal): Promise<Message.Reply>;
}

export interface Address {
  /** The present query, with its "?". */
  read(): string;
  write(query: string): void;
  /** An address that opens this query in place of the present one. */
  href(query: string): string;
  /** An address to give to other people. */
  link(query: string): string;
  /** The frame that owns the address, as a link's `target`. */
  target: string;
}

/** The part of plotly.js that we call. */
export interface Plotly {
  react(node: HTMLElement, data: object[], layout: object, config: object): Promise<unknown>;
  animate(node: HTMLElement, frame: object, options: object): Promise<unknown>;
  toImage(figure: object, options: object): Promise<string>;
  purge(node: HTMLElement): void;
}

export type Settings = Message.State["settings"];
export type Style = Message.LayerStyle["style"];
export type Layout = Message.Figure["layout"];
export type Place = Pick<Message.Navigation, "lesson" | "beat">;

/** `kept` is the id of the scene in the browser's storage. */
export type Points = Message.PointsData & { kept?: string };
export type State = Message.State & { points: Points };

/** Something for Python to do to the state. `afresh` reloads a beat. */
export type Action = Pick<
  Message.Request,
  "link" | "file" | "points" | "pick" | "weigh" | "change"
> & {
  afresh?: boolean;
};

/** A reply that is not an error. */
export type Answer = Message.Reply &
  Required<Pick<Message.Reply, "settings" | "navigation" | "frames">>;

/** As the client holds them. After a solver-only reply, the last run stands in for the new one. */
export type Show = Message.Show & { run: Message.Run };
export type Frame = Message.Frame & { step: number; position: number };

/** Pixels from the left, and from the top. */
export type Spot = number[];

/** What a tip is about: a point's id, the coordinates of an empty place, or nothing. */
export type Target = number | number[] | null;

/** Enough to place each point and to choose its style and its size. */
export type Placement = Pick<
  Message.Backdrop,
  "classes" | "hollow" | "rails" | "stacked" | "unitWeight"
>;
export type Columns = Pick<Message.PointsData, "x" | "y" | "ids" | "weights">;

declare global {
  /** Only hosts and the exported player use this. The stage is handed its own. */
  var Plotly: import("./types.js").Plotly;
}
