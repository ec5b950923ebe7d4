"""Choosing how to read an output, and giving the verdict of the reading with the fewest faults."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

import polars as pl
from polars import col

from fof_core import limits
from fof_core.errors import LimitError
from fof_core.marking import doubts, problems
from fof_core.marking.answers import LINES_TRIED, Answers
from fof_core.marking.causes import Cause, cause_of
from fof_core.marking.forms import (
    FORMS,
    LOOSE_FORMS,
    Claims,
    Form,
    claims_of,
    passes_over_names,
    regular_forms,
)
from fof_core.marking.judging import Case, Judgement, says_nothing
from fof_core.marking.layouts import other_layouts
from fof_core.marking.outputs import Output
from fof_core.marking.surroundings import HAS_A_GAP, IS_END_OF_PREVIEW
from fof_core.marking.tokens import NEGATIVE, Tokenizer
from fof_core.marking.truth import Truth
from fof_core.marking.verdict import Verdict
from fof_core.network import Network, Routes, editing
from fof_core.network.people_table import details_of
from fof_core.options import Assignment, OneWay, Pairs, Question, Task
from fof_core.phrases import counted
from fof_core.reading import Source

TASK_TITLES: dict[Task, str] = {
    "suggestions": "suggestions",
    "common": "common friends",
    "pair-counts": "counts of mutual friends",
    "inverted-lists": "inverted lists",
}
_QUESTIONS: dict[Task, Question] = {
    "suggestions": "suggestions",
    "common": "common friends",
    "pair-counts": "suggestions",
    "inverted-lists": "common friends",
}
_MODES: tuple[OneWay, ...] = ("as-written", "mutual", "reciprocal")
_NEAR = 0.1
_LOOSE_READINGS = 6
_MISCOUNTED = 0.7
"""How well the right people with a wrong count speak for a reading."""
HOW_TO_WRITE = (
    "Each line should have a person or a pair of this network, and then its answer, all parted in "
    "one way: A⇥B,C or (A, B) 3, for example."
)
_NOT_UNDERSTOOD = f"{HOW_TO_WRITE} Check that the job ran on this input."
_CUT_SHORT = (
    "It is a preview, which was cut short as it was printed. Save the whole result to a file, with "
    "to_csv, write_csv or saveAsTextFile for example."
)


class _Reading(NamedTuple):
    form: Form
    mode: OneWay
    fit: float
    """The share of some lines' claims that hold."""


class Marker:
    """Checks any number of outputs for one assignment, and works the right answer out once."""

    def __init__(self, network: Network, assignment: Assignment) -> None:
        paths = network.counting("mutual").routes("suggestions").paths()
        if paths > limits.CHECKED_PATHS:
            raise LimitError(
                f"This network has {paths:,} paths; output is checked up to "
                f"{limits.CHECKED_PATHS:,}."
            )
        self._network, self._assignment, self._tokenizer = network, assignment, Tokenizer(network)
        self._people = [network.id_of(person) for person in assignment.people]
        pairs = (map(network.id_of, pair) for pair in assignment.named_pairs)
        self._pairs = [(min(a, b), max(a, b)) for a, b in pairs]
        self._truths: dict[Routes, Truth] = {}

    def check(self, files: Sequence[Source]) -> Verdict:
        """An output that has ids may break its ties by them, whatever the labels are."""
        verdict = self._checked(files)
        if verdict.is_right or self._assignment.ties != "name" or not self._by_ids:
            return verdict
        return max(self._by_ids.check(files), verdict, key=lambda own: own.merit)

    def is_of_a_first_job(self, files: Sequence[Source]) -> bool:
        """Right counts for pairs, which may look like a ranking that is neither cut nor sorted."""
        if self._assignment.task != "suggestions":
            return False
        answers = Answers.of(Output.of(files, self._tokenizer), self._tokenizer)
        readings = [own for own in self._readings(answers) if own.form.task == "pair-counts"]
        counts = partial(Assignment, task="pair-counts", one_way=self._assignment.one_way)
        pairs: tuple[Pairs, ...] = "strangers", "all"
        return any(self._judged(answers, readings, counts(pairs=own)).is_right for own in pairs)

    @cached_property
    def _by_ids(self) -> "Marker | None":
        network = self._network
        ids = details_of(network, network.names, "id").fill_null(network.names)
        if (ids == network.names).all() or ids.is_duplicated().any():
            return None
        bare = editing.rename(network, dict(zip(network.names, ids, strict=True)))
        assignment = replace(
            self._assignment,
            people=(*(ids[person] for person in self._people),),
            named_pairs=(*((ids[a], ids[b]) for a, b in self._pairs),),
        )
        return Marker(replace(bare, people_table=None), assignment)

    def _checked(self, files: Sequence[Source]) -> Verdict:
        """A preview is not the job's output, though its first rows may be all that was asked."""
        output = Output.of(files, self._tokenizer)
        cuts = output.lines.filter(IS_END_OF_PREVIEW | (HAS_A_GAP & (not self._has_dotted_names)))
        if cuts.is_empty():
            return self._in_any_layout(output)
        if cuts.height < output.lines.height and cuts.select(IS_END_OF_PREVIEW.all()).item():
            shown = output.with_lines(output.lines.filter(~IS_END_OF_PREVIEW))
            verdict = self._in_any_layout(shown)
            if verdict.is_right and verdict.cut in (None, self._assignment.top):
                return verdict
        return self._unreadable(output, cuts, _CUT_SHORT)

    @cached_property
    def _has_dotted_names(self) -> bool:
        return self._network.names.str.contains(r"\.\.\.|…").any()

    def _in_any_layout(self, output: Output) -> Verdict:
        """Another layout must make most of it right, since any one fits a little by chance."""
        answers = Answers.of(output, self._tokenizer)
        verdict = self._as_laid_out(answers)
        if verdict.share_right < 0.5 and (negated := self._as_negated(answers)):
            return negated
        keys = [*self._assignment.people, *map(",".join, self._assignment.named_pairs)]
        for other, told in other_layouts(output, keys) if verdict.share_right < 0.5 else ():
            least = max(verdict.share_right, 0.5)
            first = Answers.of(replace(other, lines=other.lines.head(LINES_TRIED)), self._tokenizer)
            if not any(reading.fit > 0.5 for reading in self._readings(first)):
                continue
            if (own := self._as_laid_out(Answers.of(other, self._tokenizer))).share_right > least:
                verdict = replace(own, notes=(*own.notes, told))
            if verdict.is_right:
                break
        is_explained = verdict.cause and "other task" not in verdict.found["problem"]
        is_settled = verdict.share_right >= 0.5 or is_explained or output.lines.is_empty()
        return verdict if is_settled else self._doubted(answers, verdict)

    def _doubted(self, answers: Answers, verdict: Verdict) -> Verdict:
        output, tasks = answers.output, self._assignment.tasks
        counting = [form for form in FORMS if form.task in tasks and "n" in form.item]
        fit = max((own.fit for own in self._readings(answers, counting)), default=0)
        miscounts = _MISCOUNTED - _NEAR < fit < 1 - _NEAR
        if loose := doubts.worth_a_loose_reading(answers, verdict, miscounts=miscounts):
            for reading in self._loose_readings(loose):
                own = self._judged(loose, [reading], self._assignment)
                is_cut_to_fit = own.cut == 1 != self._assignment.top  # as any list could be
                if own.share_right > max(verdict.share_right, 0.5) and not is_cut_to_fit:
                    doubt = doubts.about_the_form(loose, reading.form, own)
                    verdict = replace(own, doubt=doubt, cause=None, notes=(HOW_TO_WRITE,))
        if not verdict.doubt and doubts.is_not_understood(answers, verdict):
            return self._unreadable(output, output.lines, _NOT_UNDERSTOOD)
        return verdict

    def _loose_readings(self, answers: Answers) -> list[_Reading]:
        forms = [form for form in LOOSE_FORMS if form.task in self._assignment.tasks]
        tokens = self._tokenizer.tokens(answers.sample().lines, with_gaps=True)
        readings = [
            own
            for own in self._readings(answers, forms)
            if own.fit > 1 - _NEAR and not passes_over_names(tokens, own.form)
        ]
        return sorted(readings, key=lambda own: -own.fit)[:_LOOSE_READINGS]

    def _as_negated(self, answers: Answers) -> Verdict | None:
        """If it is right but for minus signs, with which a sort puts the largest count first."""
        output, unsigned = answers.output, col("text").str.replace_all(NEGATIVE, "$1$2")
        other = replace(output, lines=output.lines.with_columns(unsigned))
        if other.lines.equals(output.lines):
            return None
        if not (own := self._as_laid_out(Answers.of(other, self._tokenizer))).is_right:
            return None
        cause = Cause("Counts negated", "It is right but for the minus signs before its counts.")
        return self._refusal(answers, "negated", own.task or self._assignment.tasks[0], cause)

    def _as_laid_out(self, answers: Answers) -> Verdict:
        readings = self._readings(answers)
        wanted = [reading for reading in readings if reading.form.task in self._assignment.tasks]
        if self._is_the_input(answers, readings):
            cause = Cause(
                "The input handed back", "This is the input. Give the output of your job."
            )
            return self._refusal(answers, "input", "inverted-lists", cause)
        verdict = self._judged(answers, wanted, self._assignment)
        least = max([0.5, *(reading.fit - _NEAR for reading in wanted)])
        others = [r for r in readings if r not in wanted and r.fit > least]
        if others and verdict.share_right < 0.5 and not verdict.mistakes:
            other = self._judged(answers, others, Assignment(one_way=self._assignment.one_way))
            if other.task and (other.is_right or not wanted):
                asked = " or ".join(TASK_TITLES[task] for task in self._assignment.tasks)
                cause = Cause("Another task", f"It has {TASK_TITLES[other.task]}, not {asked}.")
                return self._refusal(answers, "other task", other.task, cause)
        return verdict

    def _readings(self, answers: Answers, forms: list[Form] = FORMS) -> list[_Reading]:
        """Every form that most lines fit, under each rule for one-way entries."""
        lines = answers.sample().lines
        if lines.is_empty():
            task = self._assignment.tasks[0]
            form = next(form for form in FORMS if form.task == task)
            return [_Reading(form, self._modes(task)[0], 1)]
        tokens = self._tokenizer.tokens(lines, with_gaps=True)
        readings = []
        for form in regular_forms(tokens, forms):
            claims = claims_of(tokens, form)
            if claims.owners.height * 2 < lines.height:
                continue
            for mode in self._modes(form.task):
                sound = self._share_sound(claims.items, form, mode)
                if self._has_no_direction(form.task):  # going one way only still shows a form
                    sound = max(sound, self._share_sound(claims.items, form, "as-written"))
                readings.append(_Reading(form, mode, sound * claims.owners.height / lines.height))
        return readings

    def _share_sound(self, items: pl.DataFrame, form: Form, mode: OneWay) -> float:
        pairs: Pairs = "strangers" if form.task == "suggestions" else "all"
        rows = problems.checked(items, self._truth(form.task, mode), pairs)
        is_sound = rows["problem"].is_null() | (says_nothing(items, form) & (rows["right"] == 0))
        credit = int(is_sound.sum()) + _MISCOUNTED * int((rows["problem"] == "count").sum())
        return credit / rows.height if rows.height else _NEAR

    def _judged(
        self, answers: Answers, readings: list[_Reading], assignment: Assignment
    ) -> Verdict:
        if not readings:
            return self._unreadable(answers.output, answers.output.lines, _NOT_UNDERSTOOD)
        best = max(reading.fit for reading in readings)
        tried: list[tuple[Case, Judgement, pl.DataFrame, OneWay]] = []
        claims: dict[Form, Claims] = {}
        for form, mode, fit in readings:
            own_best = max(r.fit for r in readings if (r.form.task, r.mode) == (form.task, mode))
            if fit < own_best - _NEAR or fit * 2 < best:
                continue
            claims[form] = claims.get(form) or answers.claims(form)
            is_stated = assignment is self._assignment
            people, pairs = (self._people, self._pairs) if is_stated else ([], [])
            case = Case(form, claims[form], self._truth(form.task, mode), assignment, people, pairs)
            judgement = case.judged()
            unread = answers.lines.join(case.claims.owners, "row", "anti", maintain_order="left")
            unread = pl.concat([answers.prose, unread])
            unread = unread.select("row", stray=answers.output.lines["text"].gather(unread["row"]))
            found = problems.gathered(judgement.found, problems.called(unread, "unreadable"))
            # Under some rule for one-way entries, nothing at all may be right.
            if judgement.answered or mode == self._modes(form.task)[0] or not tried:
                tried.append((case, judgement, found, mode))
            if tried[-1][2].is_empty():
                break
        fewest = min(tried, key=lambda attempt: (attempt[1].is_misread, attempt[2].height))
        return self._verdict(answers, *fewest)

    def _verdict(
        self, answers: Answers, case: Case, judgement: Judgement, found: pl.DataFrame, mode: OneWay
    ) -> Verdict:
        task, is_paired = case.form.task, case.form.task in ("common", "pair-counts")
        how_many = counted(judgement.answered, "pair" if is_paired else "person")
        extent = {
            "suggestions": f", the top {judgement.top} for each" if judgement.top else ", uncut",
            "inverted-lists": "",
        }.get(task, f", from pairs of {judgement.pairs} only" * (judgement.pairs != "all"))
        at_fault = found.select(["a", "b"] if is_paired else "a").filter(col("a").is_not_null())
        strangers = found.filter(doubts.LACKS_ITS_KEY | (col("problem") == "unreadable"))
        total = judgement.answered + strangers.height
        wrong = (at_fault.n_unique() if at_fault.height else 0) + found["a"].null_count()
        is_all_read = found.height == judgement.found.height
        without_last = partial(self._without_last, _QUESTIONS[task], mode)
        as_written = self._counting["as-written"].routes
        one_sided = partial(as_written, _QUESTIONS[task]) if self._has_no_direction(task) else None
        same = "Every friendship here is mutual, so these lists hold the same names as the input."
        return Verdict(
            task=task,
            form=f"{TASK_TITLES[task]} for {how_many}{extent}",
            cause=cause_of(case, judgement, without_last, one_sided) if is_all_read else None,
            notes=(same,) * (task == "inverted-lists" and not self._network.one_way_entries),
            mode=mode if self._network.one_way_entries else None,
            cut=judgement.top,
            doubt="" if judgement.found.height else doubts.about_remarks(found, judgement.answered),
            share_right=max(math.floor(10_000 * (total - wrong) / total), 0) / 10_000
            if total
            else 1,
            found=found.sort("row", nulls_last=True, maintain_order=True),
            describe=self._describer(answers.output, case.truth.routes),
        )

    def _unreadable(self, output: Output, lines: pl.DataFrame, advice: str) -> Verdict:
        found = problems.gathered(problems.called(lines.select("row", stray="text"), "unreadable"))
        return Verdict(notes=(advice,), found=found, describe=self._describer(output))

    def _refusal(self, answers: Answers, problem: str, task: Task, cause: Cause) -> Verdict:
        found = problems.gathered(problems.called(answers.lines.select("row").head(1), problem))
        form = "friend lists" if problem == "input" else TASK_TITLES[task]
        return Verdict(
            task=task, form=form, cause=cause, found=found, describe=self._describer(answers.output)
        )

    def _is_the_input(self, answers: Answers, readings: list[_Reading]) -> bool:
        """Where all friendships are mutual, only their order tells inverted lists from the input.
        Its lines in another order pass only if inverted lists were asked for."""
        entries, form = self._network.entries, Form("suggestions", "b", repeats=True)
        if len(answers.output.files) != 1 or not readings or entries.is_empty():
            return False
        first = answers.sample().claims(form).items.drop_nulls("b")
        truth = self._truth("suggestions", "mutual")
        if not (truth.are_friends(first["a"], first["b"]) | (first["a"] == first["b"])).all():
            return False
        given = answers.claims(form).items.select(person="a", friend="b")
        given = given.filter(col("person") != col("friend")).unique(maintain_order=True)
        if self._assignment.task != "inverted-lists":
            given, entries = (
                lists.sort("person", maintain_order=True) for lists in (given, entries)
            )
        return given.equals(entries)

    def _modes(self, task: Task) -> list[OneWay]:
        """The usual rule for one-way entries, and then the others, unless one was stated."""
        if self._assignment.one_way != "auto":
            return [self._assignment.one_way]
        usual = self._network.mode(_QUESTIONS[task])
        is_open = self._network.one_way_entries and not self._has_no_direction(task)
        return list(dict.fromkeys([usual, *_MODES])) if is_open else [usual]

    def _has_no_direction(self, task: Task) -> bool:
        """A pair that is written once holds for both, unless the very task is to turn it round."""
        network = self._network
        return network.is_from_pairs and network.is_written_once and task != "inverted-lists"

    def _truth(self, task: Task, mode: OneWay) -> Truth:
        routes = self._counting[mode].routes(_QUESTIONS[task])
        return self._truths.setdefault(routes, Truth(routes))

    @cached_property
    def _counting(self) -> dict[OneWay, Network]:
        self._network.counting("mutual").routes("suggestions")  # so that the copies share it
        return {mode: self._network.counting(mode) for mode in _MODES}

    def _without_last(self, question: Question, mode: OneWay) -> list[Routes]:
        """Friends may be marked by the same loop, or by another that reaches the end."""
        if mode != "as-written" and self._network.one_way_entries:
            return []  # the order in which a job made the lists mutual is not known
        routes = self._shortened.routes(question)
        return [routes, replace(routes, friends=self._network.friends)]

    @cached_property
    def _shortened(self) -> Network:
        entries = self._network.entries.filter(~col("person").is_last_distinct())
        return Network(self._network.names, entries, self._network.lines, "as-written")

    def _describer(
        self, output: Output, routes: Routes | None = None
    ) -> "partial[dict[str, pl.Series]]":
        routes = routes or self._network.routes("suggestions")
        output = replace(output, lines=output.lines.drop("text"))
        return partial(_described, output, self._network, routes)


def _described(
    output: Output, network: Network, routes: Routes, found: pl.DataFrame
) -> dict[str, pl.Series]:
    return {"where": output.where(found["row"]), "detail": problems.details(found, network, routes)}
