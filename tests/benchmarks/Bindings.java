import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

/** Prints javac's own binding of each call whose target is declared in the listed files. */
class Bindings {
  public static void main(String[] arguments) throws Exception {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, null);
    var sources = files.getJavaFileObjectsFromStrings(Files.readAllLines(Path.of(arguments[0])));
    // A project's libraries are absent, so javac must carry on past errors.
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "10000000");
    var task = (JavacTask) compiler.getTask(null, files, d -> {}, options, null, sources);
    var trees = Trees.instance(task);
    var units = task.parse();
    task.analyze();
    var positions = trees.getSourcePositions();
    for (var unit : units) {
      new TreePathScanner<Void, Void>() {
        @Override
        public Void scan(Tree tree, Void unused) {
          Tree name =
              switch (tree) {
                case MethodInvocationTree call -> call.getMethodSelect();
                case MemberReferenceTree reference -> reference;
                case NewClassTree made when made.getClassBody() == null ->
                    made.getIdentifier() instanceof ParameterizedTypeTree generic
                        ? generic.getType()
                        : made.getIdentifier();
                case null, default -> null;
              };
          if (name != null
              && positions.getEndPosition(unit, name) > 0
              && trees.getElement(new TreePath(getCurrentPath(), tree))
                  instanceof ExecutableElement target
              && trees.getPath(target) instanceof TreePath declared) {
            var home = declared.getCompilationUnit();
            long end = positions.getEndPosition(home, declared.getLeaf());
            if (end > 0) {
              System.out.printf(
                  "%s\t%d\t%s\t%d%n",
                  unit.getSourceFile().getName(),
                  positions.getEndPosition(unit, name),
                  home.getSourceFile().getName(),
                  end);
            }
          }
          return super.scan(tree, unused);
        }
      }.scan(unit, null);
    }
  }
}
