# Installs conda-forge's llama.cpp and Ollama, outside the checkout, and exports where they are. The tests start them.
# shellcheck shell=bash
export TANDEM_MODEL_SERVERS=${TANDEM_MODEL_SERVERS:-${XDG_CACHE_HOME:-$HOME/.cache}/tandem/model-servers}

# Each has a folder of its own. Ollama crashes if it finds llama.cpp's libraries beside its own.
for model_server in 'llama.cpp=9222=cpu*' 'ollama=0.24.0=cpu*'; do
  model_server_folder=$TANDEM_MODEL_SERVERS/${model_server%%=*}
  if [[ $(cat "$model_server_folder/installed" 2>/dev/null) == "$model_server" ]]; then
    continue
  elif command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$model_server_folder" --override-channels --channel conda-forge "$model_server" &&
      echo "$model_server" >"$model_server_folder/installed"
  else
    echo "Install micromamba, or put $model_server in $model_server_folder/bin." >&2
  fi
done
