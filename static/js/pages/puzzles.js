import "./plain.js";
import { drawPuzzlePictures } from "../puzzles/pictures.js";

drawPuzzlePictures();
