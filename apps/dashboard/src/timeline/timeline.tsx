import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { request } from "../api.ts";
import { complain } from "../notices.tsx";
import type { Review } from "../recording/review.ts";
import { t } from "../settings.ts";
import { Lane } from "./lane.tsx";
import { Marks, Playhead } from "./marks.tsx";
import {
  type Painter,
  pitchPainter,
  probabilityPainter,
  similarityPainter,
  waveformPainter,
} from "./painters.ts";
import { shareAcross } from "./pointer.ts";
import { Overview, Ruler, Spans } from "./strips.tsx";

/** A wheel's travel, in pixels, that zooms by a factor of e. */
const ZOOM_PIXELS = 300;

export function Timeline({ review }: { review: Review }): JSX.Element {
  const { view, viewport } = review;
  const surface = useRef<HTMLDivElement>(null);
  const sound = useSignal<{ waveform?: Painter; pitch?: Painter }>({});
  const curves = useMemo(
    () => ({
      similarity: similarityPainter(view.similarity),
      probability: probabilityPainter(view.probability),
    }),
    [],
  );
  useEffect(() => {
    const load = async () => {
      const tracks = new Uint8Array(await (await request("tracks", { name: view.name })).arrayBuffer());
      const half = tracks.length / 2;
      sound.value = {
        waveform: waveformPainter(tracks.subarray(0, half)),
        pitch: pitchPainter(tracks.subarray(half)),
      };
    };
    if (view.hasAudio) load().catch(complain);
  }, []);

  const placeOf = (event: MouseEvent) => viewport.placeAt(shareAcross(surface.current as Element, event));
  const onWheel = (event: WheelEvent) => {
    const isZoom = event.ctrlKey || event.metaKey;
    // With all in view there is nothing to scroll here, and the page may want to.
    if (!isZoom && viewport.span.value === view.length) return;
    event.preventDefault();
    const share = (event.deltaX + event.deltaY) / (surface.current as Element).clientWidth;
    if (isZoom) viewport.zoom(Math.exp(event.deltaY / ZOOM_PIXELS), placeOf(event));
    else viewport.scrollTo(viewport.from.value + share * viewport.span.value);
  };
  const lane = (name: "waveform" | "pitch" | "similarity" | "probability", paint?: Painter) => (
    <Lane name={name} label={t().lanes[name]} paint={paint} viewport={viewport} />
  );
  const reference =
    view.reference &&
    [0, ...view.reference.boundaries].map((place, at) => ({
      place,
      title: view.reference?.titles?.[at] ?? "",
    }));
  return (
    <div class="timeline" onWheel={onWheel}>
      <div class="lanes">
        <Ruler review={review} />
        <Spans name="story-spans" label={t().stories} review={review} stories={review.stories.stories} />
        {reference && (
          <Spans name="reference-spans" label={t().reference} review={review} stories={reference} />
        )}
        {view.hasAudio && lane("waveform", sound.value.waveform)}
        {view.hasAudio && lane("pitch", sound.value.pitch)}
        {view.similarity.places.length > 0 && lane("similarity", curves.similarity)}
        {lane("probability", curves.probability)}
        {/* biome-ignore lint/a11y/noStaticElementInteractions: the arrow keys and B do the same */}
        <div
          ref={surface}
          class="surface"
          onPointerDown={(event) => event.target === surface.current && review.seek(placeOf(event))}
          onDblClick={(event) => event.target === surface.current && review.add(placeOf(event))}
        >
          <Marks review={review} placeOf={placeOf} />
          <Playhead review={review} />
        </div>
      </div>
      <Overview review={review} />
    </div>
  );
}
