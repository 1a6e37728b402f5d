"""Stand-ins for judges, written from their sources.  Each takes a converted package and the judge's own compile and run
commands, and scores outputs.  `output_of(input_text)` gives a solution's output.  A package that the judge would
refuse, and a checker that it would call broken, raise an error.
"""
import math
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import yaml


def load(path):
    return yaml.safe_load(path.read_text()) if path.exists() else {}


def run(command, folder, stdin=""):
    return subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True, timeout=120, check=False)


def build(command, folder):
    done = run(command, folder)
    assert done.returncode == 0, (command, done.stderr)


def new_folder():
    return Path(tempfile.mkdtemp(dir=".")).resolve()


def call(command, folder, files, stdin=""):
    """Runs a program in a fresh copy of its folder.  Returns the result, and that copy."""
    copy = shutil.copytree(folder, new_folder(), dirs_exist_ok=True)
    for name, text in files.items():
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(text)
    return run(command, copy, stdin), copy


class Hydro:
    """packages/hydrojudge/src/{task,compile,checkers,testlib,flow}.ts and packages/hydrooj/setting.yaml"""

    def __init__(self, package):
        self.data, self.folder = package / "1/testdata", new_folder()
        self.config = load(self.data / "config.yaml")
        checker = self.config["checker"]
        name = checker if isinstance(checker, str) else checker["file"]  # It ignores a checker's lang.
        compile_python = "import py_compile; py_compile.compile('foo.py', 'foo', doraise=True)"
        source, command, self.execute = {
            ".c": ("foo.c", "gcc --std=c99 -Werror=implicit-function-declaration -o foo foo.c -lm".split(), ["./foo"]),
            ".cpp": ("foo.cc", "g++ -std=c++14 -o foo foo.cc -lm".split(), ["./foo"]),
            ".py": ("foo.py", [sys.executable, "-c", compile_python], [sys.executable, "foo"]),
        }[Path(name).suffix]
        shutil.copy(self.data / name, self.folder / source)
        for extra in self.config.get("judge_extra_files", []):
            shutil.copy(self.data / extra, self.folder)
        build(["bash", "compile.sh"] if (self.folder / "compile.sh").exists() else command, self.folder)
        (self.folder / source).unlink()

    @staticmethod
    def parse_testlib(text, full):
        accepted, score, message = text.startswith("ok "), full * text.startswith("ok "), text
        share = re.match(r"(points |partially correct \()([\d.]+)", text)
        if text.startswith("wrong answer "):
            message = text.split("wrong answer ")[1]
        elif share:
            part = float(share[2]) / (100 if float(share[2]) > 1 else 1)
            accepted, score = part == 1 and share[1] == "points ", math.floor(full * part)
        while found := re.search(r"^\s*(status|score)\((\d+)\)\s*(.*)$", message, re.M):
            message = found[3]
            accepted = found[2] == "1" if found[1] == "status" else accepted
            score = int(found[2]) if found[1] == "score" else score
        return accepted, score

    def check(self, test, output, answer, full):
        kind = self.config["checker_type"]
        arguments = {"testlib": "input user_out answer", "hustoj": "input answer user_out", "qduoj": "input user_out",
                     "syzoj": "",
                     "lemon": f"input user_out answer {full} score message", "kattis": "input answer feedback_dir"}[kind]
        files = {"input": test, "user_out": output, "answer": answer, "feedback_dir/placeholder": ""}
        done, folder = call(self.execute + arguments.split(), self.folder, files, output if kind == "kattis" else "")
        if kind == "testlib":
            assert done.stderr.strip() and not done.stderr.startswith(("FAIL", "Traceback")), done.stderr
            return self.parse_testlib(done.stderr, full)
        if kind == "kattis":
            assert done.returncode in (42, 43), done
            given = folder / "feedback_dir/score.txt"
            return (True, full) if done.returncode == 42 else (False, float(given.read_text()) if given.exists() else 0)
        if kind in ("lemon", "syzoj"):
            assert done.returncode == 0, done
            score = math.floor(float((folder / "score").read_text()) if kind == "lemon" else float(done.stdout) * full / 100)
            return score == full, score
        return done.returncode == 0, full * (done.returncode == 0)

    def score(self, output_of):
        total = 0
        for subtask in self.config.get("subtasks") or [{"type": "sum", "score": 100, "cases": self.config["cases"]}]:
            scores = []
            for case in subtask["cases"]:
                test, answer = ((self.data / case[key]).read_text() for key in ("input", "output"))
                scores.append(self.check(test, output_of(test), answer, case.get("score", subtask["score"]))[1])
            total += {"sum": sum(scores), "max": max(scores), "min": min(scores + [subtask["score"]])}[subtask["type"]]
        return total


class Dmoj:
    """dmoj/checkers/bridged.py, dmoj/contrib/ and dmoj/executors/"""

    def __init__(self, package):
        self.package, self.folder = package, new_folder()
        self.config = load(package / "init.yml")
        settings = self.config["checker"]["args"]
        files = [str((package / name).resolve()) for name in settings["files"]]
        self.execute = [sys.executable, "-BS", files[0]] if settings["lang"] == "PY3" else ["./program"]
        if settings["lang"] != "PY3":
            build({"C11": ["gcc", "-std=c11"], "CPP20": ["g++", "-std=c++20"]}[settings["lang"]]
                  + ["-o", "program", *files], self.folder)

    def check(self, case, output_of, full):
        settings = case.get("checker", self.config["checker"])["args"]
        line = settings.get("args_format_string", "{input_file} {output_file} {answer_file}")
        test, answer = ((self.package / case[key]).read_text() for key in ("in", "out"))
        done, _ = call(self.execute
                       + shlex.split(line.format(input_file="input", output_file="output", answer_file="answer")),
                       self.folder, {"input": test, "output": output_of(test), "answer": answer})
        assert "Traceback" not in done.stderr, done.stderr
        if done.returncode == 7 and settings["type"] == "coci":
            part, whole = re.search(r"^partial (\d+)/(\d+)$", done.stderr, re.M).groups()
            assert int(part) <= int(whole)
            return int(part) / int(whole) * full
        if done.returncode == 7 and settings["type"] == "testlib":
            points = int(re.search(r"^points (\d+)$", done.stderr, re.M)[1])
            assert points <= full
            return points
        assert done.returncode in ((0, 1) if settings["type"] == "default" else (0, 1, 2)), done
        return full * (done.returncode == 0)

    def score(self, output_of):
        return sum(min(self.check(case, output_of, item["points"]) for case in item.get("batched", [item]))
                   for item in self.config["test_cases"])


class Hustoj:
    """special_judge in trunk/core/judge_client/judge_client.cc, and trunk/install/makeout.sh"""

    def __init__(self, package):
        self.item, self.folder = ElementTree.parse(package / "fps.xml").find("item"), new_folder()
        compiler, name = {"C": ("gcc", "spj.c"), "C++": ("g++", "spj.cc")}[self.item.find("spj").get("language")]
        (self.folder / name).write_text(self.item.find("spj").text)
        build([compiler, "-o", "spj", name], self.folder)

    def score(self, output_of):
        total = 0
        for test, answer in zip(self.item.findall("test_input"), self.item.findall("test_output")):
            done, _ = call(["./spj", "input", "answer", "output"], self.folder,
                           {"input": test.text, "answer": answer.text, "output": output_of(test.text)})
            share = float(re.search(r"points ([\d.]+)", done.stderr)[1]) if done.returncode == 7 else done.returncode == 0
            total += share * int(re.search(r"\[(\d+)\]", test.get("name"))[1])
        return total


class Kattis:
    """problemtools/run/, problemtools/judge/ and support/default_grader/"""

    def __init__(self, package):
        self.package, self.folder, self.problem = package, new_folder(), load(package / "problem.yaml")
        self.install(sorted(path for path in package.glob("output_validators/**/*") if path.is_file()))
        if (self.folder / "build").exists():
            (self.folder / "build").chmod(0o755)
            build(["./build"], self.folder)
            (self.folder / "run").chmod(0o755)
            self.execute = ["./run"]
        else:
            self.execute = self.build_without_script()

    def install(self, files):
        shutil.copytree(next((self.package / "output_validators").iterdir()), self.folder, dirs_exist_ok=True)

    def sources(self):
        return sorted(path.name for path in self.folder.iterdir() if path.suffix in (".c", ".cpp", ".py"))

    def build_without_script(self):
        sources = self.sources()
        if sources[0].endswith(".py"):
            return [sys.executable, sources[0]]
        build(["gcc" if sources[0].endswith(".c") else "g++", "-o", "run", *sources], self.folder)
        return ["./run"]

    def check(self, path, output_of, settings):
        """Returns whether it is accepted, and the score that the checker gives or None."""
        flags = f"{self.problem.get('validator_flags', '')} {settings.get('output_validator_flags', '')}".split()
        test = path.read_text()
        done, folder = call(self.execute + ["input", "answer", "feedback/", *flags], self.folder,
                            {"input": test, "answer": path.with_suffix(".ans").read_text(),
                             "feedback/placeholder": ""}, output_of(test))
        assert done.returncode in (42, 43), done
        given = folder / "feedback/score.txt"
        return done.returncode == 42, float(given.read_text()) if given.exists() else None

    @staticmethod
    def combine(settings, scores):
        flags = settings.get("grader_flags", "").split()
        if "avg" in flags:
            return sum(scores) / len(scores)
        return (min if "min" in flags else max if "max" in flags else sum)(scores or [0])

    def grade(self, folder, output_of, inherited):
        settings, results = {**inherited, **load(folder / "testdata.yaml")}, []
        for path in sorted(folder.iterdir()):
            if path.is_dir() and not (path.name == "sample" and "ignore_sample" in settings.get("grader_flags", "")):
                results.append(self.grade(path, output_of, settings))
            elif path.suffix == ".in":
                accepted, score = self.check(path, output_of, settings)
                assert (score is not None) == (accepted and "score" in self.problem["validation"].split()), (path, score)
                results.append((accepted, accepted * settings.get("accept_score", 1) if score is None else score))
            if results and not results[-1][0] and settings.get("on_reject") != "continue":
                break
        verdict = any if "accept_if_any_accepted" in settings.get("grader_flags", "") else all
        return verdict(accepted for accepted, _ in results), self.combine(settings, [score for _, score in results])

    def score(self, output_of):
        return self.grade(self.package / "data", output_of, {})[1]


class Domjudge(Kattis):
    """webapp/src/Service/{ImportProblem,Submission}Service.php and judge/judgedaemon.main.php"""

    def install(self, files):
        assert self.problem["validation"] in ("custom", "custom interactive")
        assert all(files[0].parent in path.parents for path in files), "Found multiple custom output validators."
        for path in files:
            (self.folder / path.name).write_bytes(path.read_bytes())

    def sources(self):
        return super().sources()[:1]

    def grade(self, folder, output_of, inherited):
        settings = load(folder / "testdata.yaml")
        assert all(math.isfinite(float(bound)) for bound in settings.get("range", "").split())
        groups = [path for path in sorted(folder.iterdir()) if path.is_dir()]
        if groups:
            return None, self.combine(settings, [self.grade(path, output_of, {})[1] for path in groups
                                                 if not (path.name == "sample"
                                                         and "ignore_sample" in settings["grader_flags"])])
        results = [self.check(path, output_of, settings) for path in sorted(folder.glob("*.in"))]
        scores = [score for _, score in results if score is not None]
        return None, self.combine(settings, scores
                                  or [all(accepted for accepted, _ in results) * settings.get("accept_score", 0)])


JUDGES = {"hydro": Hydro, "dmoj": Dmoj, "fps": Hustoj, "kattis": Kattis, "domjudge": Domjudge}
