// Edit and Run for a chapter's page. The build puts the chapter's notebook in the page, without outputs.

import "./runner.css";

import { Chapter } from "./chapter.js";
import { takeDrops } from "./files.js";
import { migrate } from "./migration.js";
import { showPassed, tellPassed } from "./passed.js";
import { Runner } from "./runner.js";
import { toolbar } from "./toolbar.js";

function start({ name, notebook, inputs, exercises }) {
  const chapter = new Chapter(name, notebook, inputs);
  chapter.runner = new Runner(chapter);
  document.querySelector(".bd-article h1").after(toolbar(chapter));
  takeDrops(chapter);
  migrate(name, chapter.work);
  chapter.sync();
  tellPassed();
  for (const root of document.querySelectorAll(".rbm-passed")) showPassed(root, exercises);
}

const data = document.getElementById("rbm-chapter");
if (data) start(JSON.parse(data.textContent));
