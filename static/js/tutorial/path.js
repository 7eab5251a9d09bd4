/** The stages of /learn/, and how far the learner has come in each. */

import { find, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { completedLessons } from "./progress.js";

/** @param {import("./lesson.js").Lesson[]} lessons */
export function drawPath(lessons) {
  const completed = completedLessons();
  for (const { slug } of lessons) {
    find(`[data-lesson=${slug}] .tick`).hidden = !completed.includes(slug);
  }
  const stages = [...document.querySelectorAll(".stage")].map(({ id }) => {
    const own = lessons.filter(({ stage }) => stage === id);
    const open = own.filter(({ slug }) => !completed.includes(slug));
    const { dataset } = find(`#${id}`);
    const total = own.length || Number(dataset.total);
    const done = own.length ? own.length - open.length : Number(dataset.done);
    return { id, done, total, onward: open[0]?.slug ?? id, begun: open.length > 0 && done > 0 };
  });
  // Someone who skipped a stage goes on with the lessons that they are in.
  const next = stages.find(({ begun }) => begun) ?? stages.find(({ done, total }) => done < total);
  for (const { id, done, total } of stages) {
    for (const part of [find(`#${id}`), find(`.trail [href="#${id}"]`)]) {
      part.dataset.state = done >= total ? "done" : id === next?.id ? "next" : "";
      part.style.setProperty("--share", String(done / total));
    }
    find(`.trail [href="#${id}"]`).parentElement?.classList.toggle("passed", done >= total);
    setText(find(`#${id} .tally`), gettext("%(done)s of %(total)s done", { done, total }));
    setText(find(`.trail [href="#${id}"] small`), `${done}/${total}`);
  }
  const onward = find("#onward");
  onward.hidden = !next;
  onward.setAttribute("href", `#${next?.onward ?? ""}`);
  setText(onward, stages.some(({ done }) => done) ? gettext("Continue") : gettext("Start"));
}
