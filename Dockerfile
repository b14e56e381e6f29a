FROM python:3.11-slim-trixie

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /source
# The pins change seldom, so they get a layer of their own.
COPY requirements.txt .
RUN pip install --no-deps --requirement requirements.txt
COPY . .
RUN pip install --no-deps .

# A new volume takes the owner and the contents of the folder that it is mounted on.
RUN useradd --uid 1000 --create-home goldthread && install -d -o goldthread -g goldthread -m 700 /data /cache
USER 1000
ENV GOLDTHREAD_HOME=/data XDG_CACHE_HOME=/cache
WORKDIR /data
RUN python -c "from coref.downloads import english_model; english_model()"

EXPOSE 8000
CMD ["goldthread", "serve", "--host", "0.0.0.0"]
