//===- SkipSystemHeaders.cpp - Keeps clang-tidy out of MLIR's headers -----===//
//
// Several checks of clang-tidy walk the whole AST, and so load all of the
// precompiled MLIR headers. That takes eight seconds a file, for diagnostics
// that are then thrown away. This plugin limits the walk to misfold's own
// declarations, as clangd does.
//
//===----------------------------------------------------------------------===//

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace {
class LimitTraversal : public ASTConsumer {
  void HandleTranslationUnit(ASTContext &context) override {
    std::vector<Decl *> own;
    for (Decl *decl : context.getTranslationUnitDecl()->noload_decls())
      if (decl->getLocation().isValid() &&
          !context.getSourceManager().isInSystemHeader(decl->getLocation()))
        own.push_back(decl);
    context.setTraversalScope(own);
  }
};

class SkipSystemHeaders : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<LimitTraversal>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};
} // namespace

// A plugin has no other way to register itself.
// NOLINTBEGIN(bugprone-throwing-static-initialization)
static FrontendPluginRegistry::Add<SkipSystemHeaders>
    registration("skip-system-headers", "Limits checks to the project's code");
// NOLINTEND(bugprone-throwing-static-initialization)
